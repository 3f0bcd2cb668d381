package dev.doorbuster.drill.overload;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** What became of a flood's claims, and how long each kind of end took. */
final class Tally {
  enum End {
    GRANTED,
    UNAVAILABLE,
    OUTCOME_UNKNOWN,
    /** The connection was closed in place of an answer. */
    CUT,
    UNANSWERED,
    /** Any other answer. */
    UNEXPECTED
  }

  private final Map<End, Histogram> millis = new EnumMap<>(End.class);

  void add(End end, long nanos) {
    of(end).recordValue(TimeUnit.NANOSECONDS.toMillis(nanos));
  }

  long count(End... ends) {
    return Stream.of(ends).mapToLong(end -> of(end).getTotalCount()).sum();
  }

  void print() {
    System.out.printf("  %-16s %9s %9s %9s %9s%n", "", "claims", "p50 ms", "p99 ms", "max ms");
    for (End end : End.values()) {
      Histogram times = of(end);
      System.out.printf(
          Locale.ROOT,
          "  %-16s %,9d %,9d %,9d %,9d%n",
          end.name().toLowerCase(Locale.ROOT),
          times.getTotalCount(),
          times.getValueAtPercentile(50),
          times.getValueAtPercentile(99),
          times.getMaxValue());
    }
  }

  private Histogram of(End end) {
    return millis.computeIfAbsent(end, unused -> new Histogram(3));
  }
}
