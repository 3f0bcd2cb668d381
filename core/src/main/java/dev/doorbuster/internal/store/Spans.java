package dev.doorbuster.internal.store;

import java.util.List;

/**
 * A run of equal stretches of time. All three numbers are seconds, and both ends are multiples of
 * the length, counted from 1970.
 */
public record Spans(long seconds, long from, long to) {
  /** The lengths by which the timeline is kept. Each is a multiple of the one before. */
  public static final List<Long> LENGTHS = List.of(1L, 60L, 3600L, 86_400L, 30 * 86_400L);

  public static final long LONGEST = LENGTHS.get(LENGTHS.size() - 1);

  /** Returns the spans of a length that cover a time. */
  public static Spans covering(long seconds, long from, long to) {
    return new Spans(seconds, floor(from, seconds), floor(to + seconds - 1, seconds));
  }

  /** Returns the longest span that has begun since a previous second. */
  public static long begun(long previous, long second) {
    long longest = 1;
    for (long length : LENGTHS) {
      if (second < previous || previous / length != second / length) {
        longest = length;
      }
    }
    return longest;
  }

  public static long floor(long second, long length) {
    return second - Math.floorMod(second, length);
  }

  public long count() {
    return (to - from) / seconds;
  }
}
