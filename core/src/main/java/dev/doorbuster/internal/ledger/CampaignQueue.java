package dev.doorbuster.internal.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.internal.recovery.RecoveryPending;
import dev.doorbuster.internal.view.Verdict;
import dev.doorbuster.internal.view.View;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * One campaign's waiting calls. Operators go first, a transaction each, taking turns with the
 * crowd; confirms and cancels go before new purchases. One worker serves a queue at a time.
 */
public final class CampaignQueue {
  static final int BATCH_CALLS_MAX = 2048;

  /** From this size on, a batch's time goes to its rows, and round trips hardly count. */
  static final int LARGE_BATCH_CALLS = 256;

  private static final long MARGIN_NANOS_MIN = MILLISECONDS.toNanos(500);
  private static final long MARGIN_NANOS_MAX = SECONDS.toNanos(2);

  public static final int BEHIND_SECONDS = 2;
  public static final int BUSY_CALLS = 64;

  private final View view;
  private final LedgerScheduler scheduler;
  private final Recovery recovery;
  private final Consumer<Call<?>> successor;
  private final Deque<Call<?>> operations = new ArrayDeque<>();
  private final Deque<Call<?>> followUps = new ArrayDeque<>();
  private final Deque<Call<?>> purchases = new ArrayDeque<>();
  private boolean scheduled;
  private boolean operatorWentLast;
  private volatile int size;
  private volatile boolean behind;

  /** A call this old is dropped, so that it cannot spoil the batch that it would join. */
  private volatile long tooOldNanos = Deadline.WORK_NANOS - MARGIN_NANOS_MIN;

  // These belong to the worker that is serving the queue.
  private long lastDecidingNanos;
  final Streak streak;
  final Gathering gathering = new Gathering();

  int batchCallsMax = BATCH_CALLS_MAX;

  /** Whether to trust nothing that the view has cached. */
  boolean reloadAll;

  /** Whether the last wait for the campaign's lock ran out. */
  boolean stuck;

  /** The successor takes the calls over once the view has been discarded. */
  public CampaignQueue(
      View view, LedgerScheduler scheduler, Recovery recovery, Consumer<Call<?>> successor) {
    this.recovery = recovery;
    this.successor = successor;
    this.view = view;
    this.scheduler = scheduler;
    this.streak = new Streak(scheduler.recentHolds);
  }

  View view() {
    return view;
  }

  Recovery recovery() {
    return recovery;
  }

  public int size() {
    return size;
  }

  public boolean busy() {
    return size >= BUSY_CALLS;
  }

  /** Tells whether purchases are waiting so long that one more would miss its deadline. */
  public boolean behind() {
    return behind && size > 0;
  }

  public void add(List<Call<?>> calls) {
    if (calls.isEmpty()) {
      return;
    }
    synchronized (this) {
      for (Call<?> call : calls) {
        queueOf(call).addLast(call);
      }
      count();
    }
    gathering.arrived(calls.size());
    schedule();
  }

  /** Asks for a worker, unless the queue has one or has nothing for it. */
  public void schedule() {
    synchronized (this) {
      if (scheduled || !hasWork()) {
        return;
      }
      scheduled = true;
    }
    scheduler.offer(this);
  }

  private boolean hasWork() {
    return size > 0 && (view.discarded() || !barred());
  }

  private boolean barred() {
    Snapshot campaign = view.snapshot();
    return campaign != null && recovery.bars(campaign);
  }

  /** Puts the calls that have no answer back at the head, in order. None was committed. */
  synchronized void putBack(List<Call<?>> calls) {
    for (int i = calls.size() - 1; i >= 0; i--) {
      if (!calls.get(i).answered()) {
        calls.get(i).notCommitted();
        queueOf(calls.get(i)).addFirst(calls.get(i));
      }
    }
    count();
  }

  /** Takes the next batch's calls, less those that the view can refuse by now. */
  List<Call<?>> take(long nanos) {
    List<Call<?>> taken = poll();
    List<Call<?>> calls = new ArrayList<>(taken.size());
    for (Call<?> call : taken) {
      Refusal refusal = Verdict.of(view, call.command(), nanos, false).refusal();
      if (view.discarded()) {
        successor.accept(call);
      } else if (refusal != null) {
        call.refuse(refusal);
      } else if (call.age(nanos) >= tooOldNanos) {
        call.fail(Deadline.late());
      } else if (!call.answered()) {
        call.reach(Stage.LEDGER);
        calls.add(call);
      }
    }
    return calls;
  }

  private synchronized List<Call<?>> poll() {
    List<Call<?>> calls = new ArrayList<>(Math.min(size, batchCallsMax));
    operatorWentLast = !operations.isEmpty() && (!operatorWentLast || size == operations.size());
    if (operatorWentLast) {
      calls.add(operations.removeFirst());
    } else {
      int followUpsMax = Math.max(1, batchCallsMax - Math.min(purchases.size(), batchCallsMax / 2));
      while (calls.size() < followUpsMax && !followUps.isEmpty()) {
        calls.add(followUps.removeFirst());
      }
      while (calls.size() < batchCallsMax && !purchases.isEmpty()) {
        calls.add(purchases.removeFirst());
      }
    }
    count();
    return calls;
  }

  /**
   * Notes how long a batch took to reach its commit, so that the next has as much time left. A
   * single stall does not count.
   */
  void decided(long tookNanos) {
    long margin = Math.min(lastDecidingNanos, tookNanos) * 3 / 2;
    lastDecidingNanos = tookNanos;
    tooOldNanos =
        Deadline.WORK_NANOS - Math.max(MARGIN_NANOS_MIN, Math.min(MARGIN_NANOS_MAX, margin));
  }

  /** Ends a worker's turn, and tells whether the queue needs another. */
  synchronized boolean endTurn() {
    scheduled = hasWork();
    return scheduled;
  }

  /** Drops the calls that have too little time left for a transaction, or no hope of one. */
  public void watch(long nanos) {
    boolean barred = barred();
    Recovery.Trouble trouble = barred ? recovery.trouble(requireNonNull(view.snapshot())) : null;
    List<Call<?>> overdue = new ArrayList<>();
    synchronized (this) {
      for (Deque<Call<?>> calls : List.of(operations, followUps, purchases)) {
        calls.removeIf(
            call ->
                ((trouble != null && call.age(trouble.sinceNanos()) >= 0)
                        || call.age(nanos) >= tooOldNanos)
                    && overdue.add(call));
      }
      count();
      behind =
          !purchases.isEmpty()
              && purchases.getFirst().age(nanos) >= SECONDS.toNanos(BEHIND_SECONDS);
    }
    if (!overdue.isEmpty()) {
      DoorbusterException late =
          trouble != null ? trouble.cause() : barred ? RecoveryPending.answer() : Deadline.late();
      overdue.forEach(call -> call.fail(late));
    }
    schedule();
  }

  private Deque<Call<?>> queueOf(Call<?> call) {
    return switch (call.command().priority()) {
      case OPERATOR -> operations;
      case FOLLOW_UP -> followUps;
      case CROWD -> purchases;
    };
  }

  private void count() {
    size = operations.size() + followUps.size() + purchases.size();
  }
}
