package dev.doorbuster.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.internal.async.Callbacks;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.ledger.CampaignQueue;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.rules.Command;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Bounds the calls that wait on this node, and keeps room for those that matter most. */
final class NodeCapacity {
  /** Room that a full crowd leaves for confirms and cancels, and again for operators. */
  private static final int HEADROOM = 1024;

  private final int queueMax;
  private final Callbacks callbacks;
  private final AtomicInteger waiting = new AtomicInteger();
  private volatile boolean closed;

  NodeCapacity(int queueMax, Callbacks callbacks) {
    this.queueMax = queueMax;
    this.callbacks = callbacks;
  }

  /**
   * Counts a call in, or returns why there is no room for it.
   *
   * @param here how many calls wait on its campaign, this one included
   * @param behind whether that campaign's purchases already wait too long
   */
  @Nullable DoorbusterException enter(
      Command.Priority priority, String campaign, int here, boolean behind) {
    int onNode = waiting.incrementAndGet();
    boolean ofCrowd = priority == Command.Priority.CROWD;
    int headroom =
        switch (priority) {
          case CROWD -> 0;
          case FOLLOW_UP -> HEADROOM;
          case OPERATOR -> 2 * HEADROOM;
        };
    DoorbusterException full = null;
    if (closed) {
      full = Errors.closed();
    } else if (here > queueMax + headroom) {
      full =
          DoorbusterException.of(
              Code.UNAVAILABLE,
              "the queue for %s is full (%s waiting)",
              Inputs.quote(campaign),
              here - 1);
    } else if (ofCrowd && behind) {
      full =
          DoorbusterException.of(
              Code.UNAVAILABLE,
              "the ledger is behind: calls for %s have waited over %s s",
              Inputs.quote(campaign),
              CampaignQueue.BEHIND_SECONDS);
    } else if (onNode > 2 * queueMax + headroom) {
      full =
          DoorbusterException.of(
              Code.UNAVAILABLE, "this node's queues are full (%s waiting)", onNode - 1);
    } else if (ofCrowd && callbacks.full()) {
      full = DoorbusterException.of(Code.UNAVAILABLE, "this node's queue of callbacks is full");
    }
    if (full != null) {
      leave();
    }
    return full;
  }

  void leave() {
    waiting.decrementAndGet();
  }

  int waiting() {
    return waiting.get();
  }

  boolean closed() {
    return closed;
  }

  /** Turns new calls away, and waits for the others, each of which has a deadline. */
  void drain(Ticker ticker) {
    closed = true;
    long started = ticker.nanos();
    while (waiting.get() > 0 && ticker.nanos() - started < SECONDS.toNanos(6)) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(2));
    }
  }
}
