package dev.doorbuster.internal.rules.room;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How many visitors are ahead of each rank, as a curve of bounded size. It is straight between its
 * points, and when it has too many, the one that bends it least goes.
 */
public final class Histogram {
  public static final Histogram EMPTY = new Histogram(Tally.NONE);

  private static final int POINTS_MAX = 64;

  private final Tally points;

  Histogram(Tally points) {
    this.points = points;
  }

  /** Returns so many visitors, spread evenly from one rank to just before another. */
  public static Histogram of(long from, long to, long visitors) {
    return visitors == 0
        ? EMPTY
        : new Histogram(new Tally(new long[] {from, to}, new long[] {0, visitors}));
  }

  public long total() {
    return points.size() == 0 ? 0 : points.count(points.size() - 1);
  }

  public long ahead(long rank) {
    int next = points.upTo(rank);
    if (next == 0 || next == points.size()) {
      return next == 0 ? 0 : total();
    }
    return (long)
        between(
            points.key(next - 1),
            points.count(next - 1),
            points.key(next),
            points.count(next),
            rank);
  }

  /** Returns the lowest rank that has so many ahead of it, or the highest there is if none has. */
  long rankBehind(long visitors) {
    for (int i = 1; i < points.size(); i++) {
      if (points.count(i) >= visitors) {
        long width = points.key(i) - points.key(i - 1);
        return points.key(i - 1)
            + (long) Math.ceil(between(points.count(i - 1), 0, points.count(i), width, visitors));
      }
    }
    return Long.MAX_VALUE;
  }

  /** Leaves out those who are ahead of a rank. */
  Histogram from(long rank) {
    long gone = ahead(rank);
    return gone == total()
        ? EMPTY
        : through(
            LongStream.concat(LongStream.of(rank), ranks().filter(each -> each > rank)),
            each -> ahead(each) - gone);
  }

  public Histogram plus(Histogram other) {
    return other.total() == 0
        ? this
        : through(
            LongStream.concat(ranks(), other.ranks()).sorted().distinct(),
            rank -> ahead(rank) + other.ahead(rank));
  }

  private LongStream ranks() {
    return IntStream.range(0, points.size()).mapToLong(points::key);
  }

  private static Histogram through(LongStream sortedRanks, LongUnaryOperator ahead) {
    long[] ranks = sortedRanks.toArray();
    long[] counts = Arrays.stream(ranks).map(ahead).toArray();
    int size = ranks.length;
    for (; size > POINTS_MAX; size--) {
      int flattest = 1;
      double least = Double.MAX_VALUE;
      for (int i = 1; i < size - 1; i++) {
        double bend =
            Math.abs(
                counts[i]
                    - between(ranks[i - 1], counts[i - 1], ranks[i + 1], counts[i + 1], ranks[i]));
        if (bend < least) {
          least = bend;
          flattest = i;
        }
      }
      System.arraycopy(ranks, flattest + 1, ranks, flattest, size - flattest - 1);
      System.arraycopy(counts, flattest + 1, counts, flattest, size - flattest - 1);
    }
    return new Histogram(new Tally(Arrays.copyOf(ranks, size), Arrays.copyOf(counts, size)));
  }

  private static double between(long x0, long y0, long x1, long y1, long x) {
    return y0 + (double) (y1 - y0) * (x - x0) / (x1 - x0);
  }

  String text() {
    return points.text();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Histogram histogram && points.equals(histogram.points);
  }

  @Override
  public int hashCode() {
    return points.hashCode();
  }
}
