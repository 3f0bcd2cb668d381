package dev.doorbuster.limit;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** So many calls in so much time, counted by one algorithm. */
public final class Rule {
  private static final long LIMIT_MAX = 1_000_000_000_000L;
  private static final int WINDOW_DAYS_MAX = 366;
  private static final int REFILL_YEARS_MAX = 100;

  private final @Nullable String name;
  private final Algorithm algorithm;
  private final long limit;
  private final Duration window;
  private final long burst;

  private Rule(
      @Nullable String name, Algorithm algorithm, long limit, Duration window, long burst) {
    this.name = name;
    this.algorithm = requireNonNull(algorithm);
    this.limit = Inputs.range("limit", limit, 1, LIMIT_MAX);
    this.window = Inputs.duration("window", window, WINDOW_DAYS_MAX);
    this.burst = Inputs.range("burst", burst, 1, LIMIT_MAX);
    // Beyond this, a time in microseconds would not be exact in Lua.
    if ((double) burst / limit * window.toMillis()
        > Duration.ofDays(366L * REFILL_YEARS_MAX).toMillis()) {
      throw DoorbusterException.invalid(
          "burst", "%s would take over %s years to refill at this rate", burst, REFILL_YEARS_MAX);
    }
  }

  /** Returns a rule that allows {@code limit} in each {@code window}. */
  public static Rule of(Algorithm algorithm, long limit, Duration window) {
    return new Rule(null, algorithm, limit, window, limit);
  }

  /** Returns this token bucket with room for {@code burst} calls at once. */
  public Rule withBurst(long burst) {
    if (algorithm != Algorithm.TOKEN_BUCKET && burst != limit) {
      throw DoorbusterException.invalid("burst", "applies to token_bucket only");
    }
    return new Rule(name, algorithm, limit, window, burst);
  }

  /** Returns this rule under a name, which identifies its counters across edits of a policy. */
  public Rule named(String name) {
    return new Rule(Inputs.id("name", name), algorithm, limit, window, burst);
  }

  /** Returns the name, if one was given. */
  public @Nullable String name() {
    return name;
  }

  /** Returns how the rule counts. */
  public Algorithm algorithm() {
    return algorithm;
  }

  /** Returns how much is allowed in a window. */
  public long limit() {
    return limit;
  }

  /** Returns the length of the window. */
  public Duration window() {
    return window;
  }

  /** Returns how much is allowed at once: the limit, unless set. */
  public long burst() {
    return burst;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Rule rule
        && Objects.equals(name, rule.name)
        && algorithm == rule.algorithm
        && limit == rule.limit
        && window.equals(rule.window)
        && burst == rule.burst;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, algorithm, limit, window, burst);
  }

  @Override
  public String toString() {
    return algorithm + " " + limit + " per " + window;
  }
}
