package dev.doorbuster.internal.json;

import static dev.doorbuster.internal.json.JsonInput.required;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.FieldSource;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import java.io.IOException;

/** The limiter's policies and rules. A campaign's {@code rateLimit} is one such rule. */
public final class PolicyJson {
  private PolicyJson() {}

  static Rule read(FieldSource fields) {
    fields.only("name", "algorithm", "limit", "window", "burst");
    Rule rule =
        Rule.of(
            fields.choice("algorithm", Algorithm.FIXED_WINDOW),
            required("limit", fields.whole("limit")),
            required("window", fields.duration("window")));
    rule = rule.withBurst(requireNonNullElse(fields.whole("burst"), rule.limit()));
    String name = fields.text("name");
    return name == null ? rule : rule.named(name);
  }

  /** Leaves out a burst that equals the limit, so that it follows when the limit is patched. */
  public static void write(JsonGenerator json, Rule rule) throws IOException {
    if (rule.name() != null) {
      json.writeStringField("name", rule.name());
    }
    json.writeStringField("algorithm", Json.word(rule.algorithm()));
    json.writeNumberField("limit", rule.limit());
    json.writeStringField("window", Values.format(rule.window()));
    if (rule.burst() != rule.limit()) {
      json.writeNumberField("burst", rule.burst());
    }
  }

  /** Reads the policy with this id. The object may repeat the id, so what was read can be put. */
  public static Policy readPolicy(String id, JsonInput fields) {
    fields.only("id", "rules", "whenRedisDown", "shadow", "reason", "actor");
    String named = fields.text("id");
    if (named != null && !named.equals(id)) {
      throw fields.invalid("id", Json.quote(named) + " differs from the path's " + Json.quote(id));
    }
    return Policy.builder(id)
        .rules(fields.objects("rules", PolicyJson::read))
        .whenRedisDown(fields.choice("whenRedisDown", WhenRedisDown.LOCAL))
        .shadow(fields.flag("shadow", false))
        .build();
  }

  /** Returns the policy as JSON, for the log. */
  public static String text(Policy policy) {
    return new String(Json.object(json -> writePolicy(json, policy)), UTF_8);
  }

  public static void writePolicy(JsonGenerator json, Policy policy) throws IOException {
    json.writeStringField("id", policy.id());
    Json.array(json, "rules", policy.rules(), PolicyJson::write);
    json.writeStringField("whenRedisDown", Json.word(policy.whenRedisDown()));
    json.writeBooleanField("shadow", policy.shadow());
  }
}
