package dev.doorbuster.internal.ledger;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.doorbuster.internal.async.Ticker;
import java.util.concurrent.CountDownLatch;

/**
 * A short wait for the callers who were just answered. Busy threads ask again at once. A commit
 * that began with the first of them would make all the others wait for it, and split them into two
 * batches for good. Where callers do not come back, it is soon hardly tried.
 */
final class Gathering {
  private static final long WAIT_NANOS_MAX = MILLISECONDS.toNanos(5);
  private static final int SKIPS_MAX = 256;
  private static final CountDownLatch NOBODY = new CountDownLatch(0);

  private volatile CountDownLatch awaited = NOBODY;

  // These belong to the worker that is serving the queue.
  private long untilNanos;
  private int skips;
  private int skipsLeft;

  /**
   * Answers a batch's callers, and expects as many new calls within half its transaction's time.
   */
  void answer(int calls, long tookNanos, Ticker ticker, Runnable answering) {
    if (calls > 1 && --skipsLeft < 0) {
      skipsLeft = 0;
      awaited = new CountDownLatch(calls);
    }
    answering.run();
    untilNanos = ticker.nanos() + Math.min(WAIT_NANOS_MAX, tookNanos / 2);
  }

  /** Counts calls that have joined the queue, on any thread. */
  void arrived(int calls) {
    CountDownLatch missing = awaited;
    for (long left = Math.min(calls, missing.getCount()); left > 0; left--) {
      missing.countDown();
    }
  }

  /** Returns once the expected calls have come, or their time is up. */
  void await(long nanos) {
    CountDownLatch missing = awaited;
    if (missing == NOBODY) {
      return;
    }
    boolean came = false;
    try {
      came = missing.await(untilNanos - nanos, NANOSECONDS);
    } catch (InterruptedException e) {
      // A caller's callback may have interrupted this thread, which only ends the wait.
    }
    awaited = NOBODY;
    skips = came ? skips / 2 : Math.min(SKIPS_MAX, 2 * skips + 1);
    skipsLeft = came ? 0 : skips;
  }
}
