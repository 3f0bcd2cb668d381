package dev.doorbuster.bench.measure;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** The buyers of one trial at the till, of whom one in five cancels. Only those who pay count. */
public final class Payments {
  private static final int ONE_IN = 5;

  private final AtomicLong buyers = new AtomicLong();
  private final LongAdder paid = new LongAdder();

  /** Tells whether the next buyer pays. */
  public boolean nextPays() {
    return buyers.incrementAndGet() % ONE_IN != 0;
  }

  /** Notes how a checkout ended, and returns {@code asAsked}. */
  public boolean ended(boolean pays, boolean asAsked) {
    if (pays && asAsked) {
      paid.increment();
    }
    return asAsked;
  }

  /** Returns the load with its cancelled orders counted neither for it nor against it. */
  public Load paidOnly(Load checkouts) {
    return pace -> {
      Sample all = checkouts.run(pace);
      return new Sample(paid.sum(), all.unexpected(), all.elapsedNanos(), all.latencyNanos());
    };
  }
}
