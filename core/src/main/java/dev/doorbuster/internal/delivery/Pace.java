package dev.doorbuster.internal.delivery;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The times that delivery keeps to.
 *
 * @param poll how often the deliverer looks for new events
 * @param lease how long a silent node keeps a subscription; it is renewed ten times as often
 * @param backOffMin the wait after a batch's first failure, which doubles with each further one
 * @param backOffMax the longest such wait
 * @param handlerMax how long a handler may run before it is interrupted
 * @param toAcknowledge after how long a pulled batch comes again
 */
record Pace(
    Duration poll,
    Duration lease,
    Duration backOffMin,
    Duration backOffMax,
    Duration handlerMax,
    Duration toAcknowledge) {
  static final Pace USUAL =
      new Pace(
          Duration.ofMillis(200),
          Duration.ofSeconds(20),
          Duration.ofMillis(500),
          Duration.ofSeconds(30),
          Duration.ofMinutes(1),
          Duration.ofSeconds(30));

  /** Returns how often leases are renewed and lags are measured. */
  long beatNanos() {
    return lease.toNanos() / 10;
  }

  /** Spread out, so that a receiver that comes back does not get every campaign at once. */
  long backOffNanos(int failures) {
    double doubled = backOffMin.toNanos() * Math.pow(2, failures - 1);
    double full = Math.min(doubled, (double) backOffMax.toNanos());
    return (long) (full * ThreadLocalRandom.current().nextDouble(0.7, 0.95));
  }
}
