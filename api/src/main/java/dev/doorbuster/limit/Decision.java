package dev.doorbuster.limit;

import java.time.Duration;

/**
 * A {@link Limiter}'s answer. Its figures are those of one rule: the one that refuses for longest,
 * or else the one with least left. Durations are rounded up to whole milliseconds.
 */
public interface Decision {
  /** Tells whether the call may go ahead. */
  boolean allowed();

  /** Returns the name of the rule that the figures describe. */
  String rule();

  /** Returns that rule's limit. */
  long limit();

  /** Returns how much could be spent right now. */
  long remaining();

  /** Returns the time until the whole limit is free again, if nothing more is spent. */
  Duration resetAfter();

  /** Returns the time after which the same call would pass; zero if this one was allowed. */
  Duration retryAfter();

  /** Tells whether Redis should have decided and could not: see {@link WhenRedisDown}. */
  boolean degraded();

  /** Tells whether the call was allowed only because its policy is in shadow mode. */
  boolean shadowRefused();
}
