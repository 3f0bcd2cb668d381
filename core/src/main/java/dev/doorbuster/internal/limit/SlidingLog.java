package dev.doorbuster.internal.limit;

import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** The twin of limit-sliding-log.lua. */
final class SlidingLog extends Counter {
  /** Past this, a call joins the newest entry and renews it, which errs towards refusing. */
  private static final int ENTRIES_MAX = 1_000_000;

  // Entries first to end - 1: when each was made, and the units spent before it.
  private long[] times = new long[2];
  private long[] totalsBefore = new long[2];
  private int first;
  private int end;
  private long total;

  @Override
  Algorithm algorithm() {
    return Algorithm.SLIDING_LOG;
  }

  @Override
  Reading take(Rule rule, long now, long cost, int calls) {
    long window = windowMicros(rule);
    int live = search(first, i -> times[i] > now - window);
    long used = live < end ? total - totalsBefore[live] : 0;

    long room = Math.max(0, rule.limit() - used);
    int allowed = fitting(calls, cost, room);
    room -= allowed * cost;
    if (calls > 0) {
      first = live;
      if (allowed > 0) {
        append(now, allowed * cost);
      }
      live = first;
    }

    long reset = live < end ? times[end - 1] + window - now : 0;
    long wait = 0;
    if (room < cost) {
      int kept = search(live, i -> total - totalsBefore[i] <= rule.limit() - cost);
      wait = times[kept - 1] + window - now;
    }
    return new Reading(allowed, room, reset, wait);
  }

  /** Returns the first entry from {@code low} on that passes, given that all later ones do. */
  private int search(int low, IntPredicate passes) {
    int high = end;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (passes.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private void append(long now, long units) {
    int size = end - first;
    if (size < ENTRIES_MAX) {
      if (end == times.length) {
        int capacity = size + size / 4 + 2;
        times = Arrays.copyOfRange(times, first, first + capacity);
        totalsBefore = Arrays.copyOfRange(totalsBefore, first, first + capacity);
        first = 0;
        end = size;
      }
      totalsBefore[end++] = total;
    }
    times[end - 1] = now;
    total += units;
  }

  @Override
  int extraBytes() {
    return 2 * (16 + times.length * Long.BYTES);
  }
}
