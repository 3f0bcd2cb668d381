package dev.doorbuster.server.console;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import java.util.List;

/**
 * What a policy would do with a key's next call, and what is left under each rule.
 *
 * @param rules in the policy's order; empty if the call would fail for want of Redis
 */
record KeyStanding(Verdict verdict, List<Decision> rules) {
  enum Verdict {
    PASSES,
    SHADOWED,
    REFUSED,
    UNAVAILABLE
  }

  static KeyStanding of(Limiter limiter, String key) {
    try {
      List<Decision> rules = limiter.peekEach(key);
      if (!rules.stream().allMatch(Decision::allowed)) {
        return new KeyStanding(Verdict.REFUSED, rules);
      }
      boolean over = rules.stream().anyMatch(Decision::shadowRefused);
      return new KeyStanding(over ? Verdict.SHADOWED : Verdict.PASSES, rules);
    } catch (DoorbusterException e) {
      if (e.code() != Code.UNAVAILABLE) {
        throw e;
      }
      return new KeyStanding(Verdict.UNAVAILABLE, List.of());
    }
  }

  boolean degraded() {
    return rules.stream().anyMatch(Decision::degraded);
  }
}
