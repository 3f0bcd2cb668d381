package dev.doorbuster.internal.limit;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Rule;
import java.time.Duration;
import java.util.List;

/**
 * A decision, made from the readings of a policy's rules.
 *
 * @param each what every rule says alone; only a look has them
 */
record RuleDecision(
    String rule,
    long limit,
    long remaining,
    long resetMillis,
    long waitMillis,
    boolean degraded,
    boolean shadowRefused,
    List<Decision> each)
    implements Decision {

  /** For the last call that was allowed: the figures of the rule with least left. */
  static RuleDecision allowing(List<Rule> rules, List<Reading> readings, boolean degraded) {
    int tightest = 0;
    for (int r = 1; r < rules.size(); r++) {
      Reading best = readings.get(tightest);
      Reading next = readings.get(r);
      if (next.remaining() < best.remaining()
          || (next.remaining() == best.remaining() && next.resetMicros() > best.resetMicros())) {
        tightest = r;
      }
    }
    return of(rules.get(tightest), readings.get(tightest), 0, degraded);
  }

  /** For one more call: refused by the rule with the longest wait, if any has one. */
  static RuleDecision next(List<Rule> rules, List<Reading> readings, boolean degraded) {
    int slowest = 0;
    for (int r = 1; r < rules.size(); r++) {
      if (readings.get(r).waitMicros() > readings.get(slowest).waitMicros()) {
        slowest = r;
      }
    }
    Reading reading = readings.get(slowest);
    return reading.waitMicros() == 0
        ? allowing(rules, readings, degraded)
        : of(rules.get(slowest), reading, reading.waitMillis(), degraded);
  }

  private static RuleDecision of(Rule rule, Reading reading, long waitMillis, boolean degraded) {
    return new RuleDecision(
        requireNonNull(rule.name()),
        rule.limit(),
        reading.remaining(),
        reading.resetMillis(),
        waitMillis,
        degraded,
        false,
        List.of());
  }

  /** As it stood before the later calls of its run spent so many units. */
  RuleDecision before(long units) {
    return new RuleDecision(
        rule, limit, remaining + units, resetMillis, waitMillis, degraded, shadowRefused, each);
  }

  /** This refusal, repeated a little later. */
  RuleDecision after(long millis) {
    return new RuleDecision(
        rule,
        limit,
        remaining,
        Math.max(0, resetMillis - millis),
        waitMillis - millis,
        degraded,
        shadowRefused,
        each);
  }

  RuleDecision withEach(List<Decision> each) {
    return new RuleDecision(
        rule, limit, remaining, resetMillis, waitMillis, degraded, shadowRefused, each);
  }

  /** As a policy in shadow mode answers it. */
  RuleDecision shadowed() {
    return allowed()
        ? this
        : new RuleDecision(rule, limit, remaining, resetMillis, 0, degraded, true, each);
  }

  @Override
  public boolean allowed() {
    return waitMillis == 0;
  }

  @Override
  public Duration resetAfter() {
    return Duration.ofMillis(resetMillis);
  }

  @Override
  public Duration retryAfter() {
    return Duration.ofMillis(waitMillis);
  }
}
