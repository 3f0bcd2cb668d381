package dev.doorbuster.internal.ledger;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.view.View;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One campaign's waiting calls. Operators go first, a transaction each, taking turns with the
 * crowd; confirms and cancels go before new purchases. One worker serves a queue at a time.
 */
public final class CampaignQueue {
  static final int BATCH_CALLS_MAX = 2048;

  private static final long MARGIN_NANOS_MIN = MILLISECONDS.toNanos(500);
  private static final long MARGIN_NANOS_MAX = SECONDS.toNanos(2);

  private static final long BEHIND_NANOS = SECONDS.toNanos(2);
  public static final int BUSY_CALLS = 64;

  private final View view;
  private final LedgerScheduler scheduler;
  private final Deque<Call> operations = new ArrayDeque<>();
  private final Deque<Call> followUps = new ArrayDeque<>();
  private final Deque<Call> purchases = new ArrayDeque<>();
  private boolean scheduled;
  private boolean operatorWentLast;
  private volatile int size;
  private volatile boolean behind;
  private volatile @Nullable Batch running;

  /** A call this old is dropped, so that it cannot spoil the batch that it would join. */
  private volatile long tooOldNanos = Database.DEADLINE_NANOS - MARGIN_NANOS_MIN;

  // These belong to the worker that is serving the queue.
  private long lastDecidingNanos;
  int batchCallsMax = BATCH_CALLS_MAX;
  int brokenConnections;

  /** Whether to trust nothing that the view has cached. */
  boolean cold;

  /** Whether the last wait for the campaign's lock ran out. */
  boolean stuck;

  public CampaignQueue(View view, LedgerScheduler scheduler) {
    this.view = view;
    this.scheduler = scheduler;
  }

  View view() {
    return view;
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

  public void add(List<Call> calls) {
    if (calls.isEmpty()) {
      return;
    }
    synchronized (this) {
      for (Call call : calls) {
        queueOf(call).addLast(call);
      }
      count();
      if (scheduled) {
        return;
      }
      scheduled = true;
    }
    scheduler.offer(this);
  }

  /** Puts the calls that have no answer yet back at the head, in order. */
  synchronized void putBack(List<Call> calls) {
    for (int i = calls.size() - 1; i >= 0; i--) {
      if (!calls.get(i).answered()) {
        queueOf(calls.get(i)).addFirst(calls.get(i));
      }
    }
    count();
  }

  /** Forms the next batch, less what the view can refuse by now. Null if that leaves nothing. */
  @Nullable Batch take() {
    List<Call> taken = poll();
    List<Call> calls = new ArrayList<>(taken.size());
    long nanos = System.nanoTime();
    for (Call call : taken) {
      if (call.command() instanceof Command.Purchase purchase
          && view.judge(purchase, nanos, false) instanceof Refusal refusal) {
        call.answer(refusal);
      } else if (call.age(nanos) >= tooOldNanos) {
        call.answer(Database.late());
      } else {
        call.reach(Stage.LEDGER);
        calls.add(call);
      }
    }
    Batch batch = calls.isEmpty() ? null : new Batch(calls);
    running = batch;
    return batch;
  }

  private synchronized List<Call> poll() {
    List<Call> calls = new ArrayList<>(Math.min(size, batchCallsMax));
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
        Database.DEADLINE_NANOS - Math.max(MARGIN_NANOS_MIN, Math.min(MARGIN_NANOS_MAX, margin));
  }

  /** Ends a worker's turn, and tells whether the queue needs another. */
  synchronized boolean endTurn() {
    running = null;
    scheduled = size > 0;
    return scheduled;
  }

  /** Answers the calls that are past their deadline, wherever a worker may be stuck. */
  public void watch(long nanos) {
    List<Call> overdue = new ArrayList<>();
    synchronized (this) {
      for (Deque<Call> calls : List.of(operations, followUps, purchases)) {
        calls.removeIf(call -> call.age(nanos) >= tooOldNanos && overdue.add(call));
      }
      count();
      behind = !purchases.isEmpty() && purchases.getFirst().age(nanos) >= BEHIND_NANOS;
    }
    if (!overdue.isEmpty()) {
      DoorbusterException late = Database.late();
      overdue.forEach(call -> call.answer(late));
    }
    Batch batch = running;
    if (batch != null) {
      batch.answerOverdue(nanos);
    }
  }

  private Deque<Call> queueOf(Call call) {
    if (call.command() instanceof Command.Purchase) {
      return purchases;
    }
    return call.command() instanceof Command.Operation ? operations : followUps;
  }

  private void count() {
    size = operations.size() + followUps.size() + purchases.size();
  }
}
