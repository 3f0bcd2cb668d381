package dev.doorbuster.internal.limit;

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
  private final Function<Batch, CompletableFuture<?>> sender;

  // Guarded by this.
  private final Deque<Batch> waiting = new ArrayDeque<>();
  private int inFlight;
  private boolean sending;

  /** The sender answers a batch's calls, and completes its future when Redis is done with it. */
  Lane(int ruleCount, Function<Batch, CompletableFuture<?>> sender) {
    this.ruleCount = ruleCount;
    this.sender = sender;
  }

  void add(Call call) {
    Batch ready;
    synchronized (this) {
      if (waiting.isEmpty() || waiting.getLast().full()) {
        waiting.add(new Batch(ruleCount));
      }
      waiting.getLast().add(call);
      ready = sending ? null : takeReady();
    }
    sendFrom(ready);
  }

  private void finished() {
    Batch ready;
    synchronized (this) {
      inFlight--;
      ready = sending ? null : takeReady();
    }
    sendFrom(ready);
  }

  /** One thread sends at a time, so batches that fail at once make a loop and not a deep stack. */
  private void sendFrom(@Nullable Batch batch) {
    while (batch != null) {
      var unused = sender.apply(batch).whenComplete((reply, failure) -> finished());
      synchronized (this) {
        batch = takeReady();
      }
    }
  }

  private @Nullable Batch takeReady() {
    Batch next = waiting.peek();
    sending = next != null && inFlight < (next.full() ? FULL_IN_FLIGHT_MAX : PARTIAL_IN_FLIGHT_MAX);
    if (!sending) {
      return null;
    }
    inFlight++;
    return waiting.remove();
  }
}
