package dev.doorbuster.bench.measure;

import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * What one trial did.
 *
 * @param expected the operations that got the answer being measured; only these count
 * @param unexpected those that got any other answer, or failed
 * @param elapsedNanos from the first call to the last answer
 * @param latencyNanos counted from each call's intended start; only at a fixed arrival rate
 */
public record Sample(
    long expected, long unexpected, long elapsedNanos, @Nullable Histogram latencyNanos) {
  /** Returns the expected answers a second. */
  public double perSecond() {
    return expected * 1e9 / elapsedNanos;
  }

  /** Returns this sample for calls that each did several operations. */
  public Sample times(int operations) {
    return new Sample(expected * operations, unexpected * operations, elapsedNanos, latencyNanos);
  }
}
