package dev.doorbuster.internal.limit;

import dev.doorbuster.internal.async.Ticker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gathers calls into batches, with no timer and no thread of its own. A call that finds the lane
 * idle is sent at once by its caller's thread. Calls that come meanwhile gather, and go when their
 * batch is full or a reply makes room, so batches grow only under load.
 */
final class Lane {
  /** Two, so that Redis works on one batch while this JVM works on the other. */
  private static final int PARTIAL_IN_FLIGHT_MAX = 2;

  private static final int FULL_IN_FLIGHT_MAX = 8;

  private final int ruleCount;
  private final Ticker ticker;
  private final Function<ScriptBatch, CompletableFuture<?>> sender;

  // Guarded by this.
  private final Deque<ScriptBatch> waiting = new ArrayDeque<>();
  private int inFlight;
  private boolean sending;

  /** The sender answers a batch's calls, and completes its future when Redis is done with it. */
  Lane(int ruleCount, Ticker ticker, Function<ScriptBatch, CompletableFuture<?>> sender) {
    this.ruleCount = ruleCount;
    this.ticker = ticker;
    this.sender = sender;
  }

  void add(LimitCall call) {
    ScriptBatch ready;
    synchronized (this) {
      if (waiting.isEmpty() || waiting.getLast().full()) {
        waiting.add(new ScriptBatch(ruleCount, ticker.nanos()));
      }
      waiting.getLast().add(call);
      ready = sending ? null : takeReady();
    }
    sendFrom(ready);
  }

  private void finished() {
    ScriptBatch ready;
    synchronized (this) {
      inFlight--;
      ready = sending ? null : takeReady();
    }
    sendFrom(ready);
  }

  /** One thread sends at a time, so batches that fail at once make a loop and not a deep stack. */
  private void sendFrom(@Nullable ScriptBatch batch) {
    while (batch != null) {
      var unused = sender.apply(batch).whenComplete((reply, failure) -> finished());
      synchronized (this) {
        batch = takeReady();
      }
    }
  }

  private @Nullable ScriptBatch takeReady() {
    ScriptBatch next = waiting.peek();
    sending = next != null && inFlight < (next.full() ? FULL_IN_FLIGHT_MAX : PARTIAL_IN_FLIGHT_MAX);
    if (!sending) {
      return null;
    }
    inFlight++;
    return waiting.remove();
  }
}
