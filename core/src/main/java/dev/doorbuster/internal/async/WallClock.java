package dev.doorbuster.internal.async;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.atomic.AtomicLong;

/**
 * A node's time of day, which only a test moves. The ledger's clock and the rate limits move with
 * it. Deadlines and leases do not, so that no call under way runs out of time.
 */
public final class WallClock {
  private final AtomicLong skippedMillis = new AtomicLong();

  public long millis() {
    return System.currentTimeMillis() + skippedMillis();
  }

  public long skippedMillis() {
    return skippedMillis.get();
  }

  public void skip(long millis) {
    skippedMillis.addAndGet(millis);
  }

  /** Returns a ticker that skips whenever this clock does. */
  public Ticker skipping(Ticker ticker) {
    return () -> ticker.nanos() + MILLISECONDS.toNanos(skippedMillis());
  }
}
