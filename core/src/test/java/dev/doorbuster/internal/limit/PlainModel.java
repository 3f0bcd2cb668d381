package dev.doorbuster.internal.limit;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.doorbuster.limit.Rule;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * What the algorithms mean, with no thought of speed: one key's room is worked out from its whole
 * history, in numbers that cannot overflow, and a wait is found by trying later times.
 */
final class PlainModel {
  private static final long WAIT_MICROS_MAX = 1L << 53;

  private record Spent(long at, long units) {}

  private final List<Rule> rules;
  private final List<Spent> history = new ArrayList<>();

  PlainModel(List<Rule> rules) {
    this.rules = rules;
  }

  /** Makes the calls one by one. */
  List<Reading> take(long now, long cost, int calls) {
    int allowed = 0;
    while (allowed < calls && rules.stream().allMatch(rule -> room(rule, now) >= cost)) {
      history.add(new Spent(now, cost));
      allowed++;
    }
    List<Reading> readings = new ArrayList<>();
    for (Rule rule : rules) {
      readings.add(
          new Reading(
              allowed, room(rule, now), until(rule, now, rule.burst()), until(rule, now, cost)));
    }
    return readings;
  }

  private long until(Rule rule, long now, long wanted) {
    long low = 0;
    long high = WAIT_MICROS_MAX;
    while (low < high) {
      long middle = (low + high) / 2;
      if (room(rule, now + middle) >= wanted) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private long room(Rule rule, long now) {
    long window = rule.window().toNanos() / 1000;
    return rule.burst()
        - switch (rule.algorithm()) {
          case FIXED_WINDOW -> inFixedWindow(window, now);
          case SLIDING_WINDOW -> inWeightedWindows(window, now);
          case SLIDING_LOG -> between(now - window + 1, now + 1);
          case TOKEN_BUCKET -> owed(rule.limit(), window, now);
        };
  }

  private long between(long from, long before) {
    long units = 0;
    for (Spent spent : history) {
      units += spent.at() >= from && spent.at() < before ? spent.units() : 0;
    }
    return units;
  }

  private long inFixedWindow(long window, long now) {
    long end = 0;
    for (Spent spent : history) {
      end = spent.at() < end ? end : spent.at() + window;
    }
    return now < end ? between(end - window, end) : 0;
  }

  /** Windows follow one another without gaps, and start afresh after an empty one. */
  private long inWeightedWindows(long window, long now) {
    long start = 0;
    for (Spent spent : history) {
      start = windowOf(spent.at(), start, window);
    }
    start = windowOf(now, start, window);
    BigInteger previous = big(between(start - window, start)).multiply(big(start + window - now));
    return between(start, start + window) + dividedUp(previous, window);
  }

  private static long windowOf(long time, long lastUsed, long window) {
    return time >= lastUsed + 2 * window ? time : time - (time - lastUsed) % window;
  }

  /** GCRA by the book, with time in units of 1/limit so that no interval is rounded. */
  private long owed(long limit, long window, long now) {
    BigInteger arrival = ZERO;
    for (Spent spent : history) {
      BigInteger at = big(spent.at()).multiply(big(limit));
      arrival = arrival.max(at).add(big(spent.units()).multiply(big(window)));
    }
    return dividedUp(arrival.subtract(big(now).multiply(big(limit))).max(ZERO), window);
  }

  private static long dividedUp(BigInteger value, long by) {
    return value.add(big(by)).subtract(ONE).divide(big(by)).longValueExact();
  }

  private static BigInteger big(long value) {
    return BigInteger.valueOf(value);
  }
}
