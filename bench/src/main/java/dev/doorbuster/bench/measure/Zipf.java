package dev.doorbuster.bench.measure;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/** Ranks from 0, of which the nth is picked in proportion to 1 / (n + 1). */
public final class Zipf {
  private static final int PICKS = 1 << 21;

  /** Made beforehand, since the driver shares its cores with what it measures. */
  private final int[] picks = new int[PICKS];

  public Zipf(int ranks) {
    double[] upTo = new double[ranks];
    double sum = 0;
    for (int rank = 0; rank < ranks; rank++) {
      sum += 1.0 / (rank + 1);
      upTo[rank] = sum;
    }
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < PICKS; i++) {
      int found = Arrays.binarySearch(upTo, random.nextDouble(sum));
      picks[i] = found < 0 ? -found - 1 : found;
    }
  }

  /** Returns the rank at a place in a sequence that is the same in every run. */
  public int at(long place) {
    return picks[(int) (place & (PICKS - 1))];
  }

  /** Returns from 1 to {@code most} different ranks, lowest first. There must be that many. */
  public int[] some(int most) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    int[] ranks = new int[1 + random.nextInt(most)];
    long place = random.nextInt(PICKS);
    for (int found = 0; found < ranks.length; ) {
      ranks[found] = at(place++);
      int first = 0;
      while (ranks[first] != ranks[found]) {
        first++;
      }
      found += first == found ? 1 : 0;
    }
    Arrays.sort(ranks);
    return ranks;
  }
}
