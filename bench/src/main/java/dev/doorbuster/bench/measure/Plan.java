package dev.doorbuster.bench.measure;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How much to measure.
 *
 * @param roundTime of each contender in each round; the other phases take their times from it
 * @param only the contenders to run, or empty for all
 * @param scale multiplies the sizes that a scenario states; 1 in a real run
 * @param jfr where to write a flight recording of the rounds, if anywhere
 */
public record Plan(
    int rounds, Duration roundTime, Set<String> only, double scale, @Nullable Path jfr) {
  /** Tells whether a contender is to run. */
  public boolean includes(String contender) {
    return only.isEmpty() || only.contains(contender);
  }

  /** Refuses a plan that names a contender which the scenario lacks. */
  public void checkOnly(List<String> contenders) {
    if (!contenders.containsAll(only)) {
      throw new BadUsage("--only " + only + " is not among " + contenders);
    }
  }

  /** Returns a scenario's size at this plan's scale. */
  public int scaled(int size) {
    return (int) Math.max(1, Math.round(size * scale));
  }

  /** Returns this plan with no recording of this JVM. */
  public Plan withoutJfr() {
    return new Plan(rounds, roundTime, only, scale, null);
  }
}
