package dev.doorbuster.internal.limit;

import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;

/** The twin of limit-sliding-window.lua. */
final class SlidingWindow extends Counter {
  private long start;
  private long newer;
  private long older;

  @Override
  Algorithm algorithm() {
    return Algorithm.SLIDING_WINDOW;
  }

  @Override
  Reading take(Rule rule, long now, long cost, int calls) {
    long limit = rule.limit();
    long window = windowMicros(rule);
    long since = now;
    long current = 0;
    long previous = 0;
    if (newer + older > 0 && now - start < window) {
      since = start;
      current = newer;
      previous = older;
    } else if (newer > 0 && now - start < 2 * window) {
      since = start + window;
      previous = newer;
    }

    long left = since + window - now;
    Division weighted = mulDiv(previous, left, window);
    long room = Math.max(0, limit - current - weighted.quotient() - Long.signum(weighted.rest()));
    int allowed = fitting(calls, cost, room);
    current += allowed * cost;
    room -= allowed * cost;
    if (calls > 0) {
      start = since;
      newer = current;
      older = previous;
    }

    long reset = current > 0 ? left + window : previous > 0 ? left : 0;
    long wait = 0;
    if (current + cost > limit) {
      wait = left + window - mulDiv(limit - cost, window, current).quotient();
    } else if (room < cost) {
      wait = left - mulDiv(limit - current - cost, window, previous).quotient();
    }
    return new Reading(allowed, room, reset, wait);
  }
}
