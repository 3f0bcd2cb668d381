package dev.doorbuster.server.console;

import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The fields of one rate-limit rule, in a campaign's form or a policy's. */
final class RuleFields {
  private static final long LIMIT_MAX = 1_000_000_000_000L;

  private RuleFields() {}

  static void fill(Form form, String prefix, Rule rule) {
    form.setDuration(prefix + "window", rule.window())
        .set(prefix + "limit", rule.limit())
        .set(prefix + "name", rule.name())
        .set(prefix + "algorithm", rule.algorithm())
        .set(prefix + "burst", rule.burst() == rule.limit() ? null : rule.burst());
  }

  /** Returns the rule, or null if its fields are blank or wrong. */
  static @Nullable Rule read(Form form, String prefix) {
    if (form.blank(prefix, "limit", "window", "burst")) {
      return null;
    }
    Algorithm algorithm = form.choice(prefix + "algorithm", Algorithm.FIXED_WINDOW);
    long limit = form.requiredWhole(prefix + "limit", 1, LIMIT_MAX);
    Duration window = form.require(prefix + "window").duration(prefix + "window");
    Long burst = form.whole(prefix + "burst", 1, LIMIT_MAX);
    if (burst != null && algorithm != Algorithm.TOKEN_BUCKET) {
      form.fail(prefix + "burst", "error.burst");
    }
    if (window == null) {
      return null;
    }
    Rule standIn = Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofSeconds(1));
    Rule plain = form.judged(prefix + "window", () -> Rule.of(algorithm, limit, window), standIn);
    Rule rule =
        burst == null ? plain : form.judged(prefix + "burst", () -> plain.withBurst(burst), plain);
    return form.blank(prefix, "name")
        ? rule
        : form.judged(prefix + "name", () -> rule.named(form.id(prefix + "name")), rule);
  }

  static String revision(Rule rule) {
    return Fingerprint.of(rule.name(), rule, rule.burst());
  }
}
