package dev.doorbuster.internal.limit;

import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;

/** The twin of limit-fixed-window.lua. */
final class FixedWindow extends Counter {
  private long start;
  private long used;

  @Override
  Algorithm algorithm() {
    return Algorithm.FIXED_WINDOW;
  }

  @Override
  Reading take(Rule rule, long now, long cost, int calls) {
    long window = windowMicros(rule);
    boolean running = used > 0 && now - start < window;
    long since = running ? start : now;
    long spent = running ? used : 0;

    long room = Math.max(0, rule.limit() - spent);
    int allowed = fitting(calls, cost, room);
    spent += allowed * cost;
    room -= allowed * cost;
    if (calls > 0) {
      start = since;
      used = spent;
    }
    long reset = spent > 0 ? since + window - now : 0;
    return new Reading(allowed, room, reset, room < cost ? reset : 0);
  }
}
