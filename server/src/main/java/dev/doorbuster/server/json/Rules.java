package dev.doorbuster.server.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import java.io.IOException;

/** A limiter's rule, as a campaign's {@code rateLimit} and a policy's {@code rules} hold it. */
public final class Rules {
  private Rules() {}

  public static Rule read(Fields fields) {
    fields.only("name", "algorithm", "limit", "window", "burst");
    return fields.checked(
        () -> {
          Rule rule =
              Rule.of(
                  fields.choice("algorithm", Algorithm.FIXED_WINDOW),
                  fields.required("limit", fields.whole("limit")),
                  fields.required("window", fields.duration("window")));
          rule = rule.withBurst(fields.whole("burst", rule.limit()));
          String name = fields.text("name");
          return name == null ? rule : rule.named(name);
        });
  }

  /** Leaves out a burst that equals the limit, so that it follows when the limit is patched. */
  public static void write(JsonGenerator json, Rule rule) throws IOException {
    if (rule.name() != null) {
      json.writeStringField("name", rule.name());
    }
    json.writeStringField("algorithm", Json.word(rule.algorithm()));
    json.writeNumberField("limit", rule.limit());
    json.writeStringField("window", Durations.format(rule.window()));
    if (rule.burst() != rule.limit()) {
      json.writeNumberField("burst", rule.burst());
    }
  }
}
