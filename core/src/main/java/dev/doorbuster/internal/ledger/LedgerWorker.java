package dev.doorbuster.internal.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.recovery.RecoveryPending;
import dev.doorbuster.internal.sql.Committer;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.SqlErrors;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that commits one batch after another, for whichever campaign is next. */
final class LedgerWorker implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(LedgerWorker.class);

  /** Setting a connection up costs round trips, so one is kept over short pauses. */
  private static final long LINGER_NANOS = MILLISECONDS.toNanos(30);

  private final LedgerScheduler scheduler;
  private final Committer committer;
  private final Ticker ticker;
  private final CommitListener commits;

  LedgerWorker(LedgerScheduler scheduler, Database database, CommitListener commits) {
    this.scheduler = scheduler;
    this.committer = new Committer(database);
    this.ticker = database.ticker();
    this.commits = commits;
  }

  @Override
  public void run() {
    long busyNanos = ticker.nanos();
    while (!scheduler.closed()) {
      CampaignQueue queue = scheduler.next();
      if (queue != null) {
        serve(queue);
        busyNanos = ticker.nanos();
      } else if (!committer.connected()) {
        LockSupport.park();
        // A caller's callback may have interrupted this thread, which would then never park.
        Thread.interrupted();
      } else if (ticker.nanos() - busyNanos < LINGER_NANOS) {
        LockSupport.parkNanos(LINGER_NANOS);
      } else {
        committer.close();
      }
    }
    committer.close();
  }

  void serve(CampaignQueue queue) {
    boolean wasStuck = queue.stuck;
    List<Call<?>> calls = List.of();
    try {
      if (!scheduler.othersWait()) {
        queue.gathering.await(ticker.nanos());
      }
      calls = queue.take(ticker.nanos());
      if (!calls.isEmpty()) {
        commit(queue, new Batch(queue, calls, ticker));
      }
    } catch (RuntimeException | Error e) {
      // The thread must live on, or every campaign would lose a worker for good.
      committer.close();
      LOG.error("A batch of campaign {} broke off", queue.view().id(), e);
      DoorbusterException unknown =
          Deadline.outcomeUnknown("this node failed: " + e.getClass().getSimpleName());
      calls.forEach(call -> call.fail(unknown));
    } finally {
      scheduler.served(queue, wasStuck);
    }
  }

  private void commit(CampaignQueue queue, Batch batch) {
    Transaction committed = null;
    try {
      committed = attempt(queue, batch);
    } finally {
      if (committed == null) {
        batch.settle();
      }
    }
    if (committed != null) {
      answer(queue, batch, committed);
    }
  }

  private void answer(CampaignQueue queue, Batch batch, Transaction committed) {
    Runnable answering =
        () -> {
          try {
            committed.answer();
          } finally {
            batch.settle();
          }
        };
    int size = batch.calls().size();
    if (size < CampaignQueue.LARGE_BATCH_CALLS) {
      queue.gathering.answer(size, batch.nanosTaken(), ticker, answering);
    } else {
      scheduler.runBeside(answering);
    }
  }

  /** Returns the transaction, if it was committed and its callers are still to be told. */
  private @Nullable Transaction attempt(CampaignQueue queue, Batch batch) {
    Committer.Attempt<Transaction> attempt = committer.attempt(batch);
    int size = batch.calls().size();
    queue.stuck = attempt.ending() == Committer.Ending.LOCKED;
    switch (attempt.ending()) {
      case COMMITTED -> {
        Transaction committed = requireNonNull(attempt.value());
        commits.committed(size, committed.ranAhead(), committed.holdsExpired());
        queue.reloadAll = false;
        queue.batchCallsMax = Math.min(CampaignQueue.BATCH_CALLS_MAX, 2 * queue.batchCallsMax);
        queue.putBack(committed.publish(ticker.nanos()));
        return committed;
      }
      case TOO_LATE -> queue.batchCallsMax = Math.max(1, size / 2);
      case RUN_AGAIN, LOCKED -> {}
      case REJECTED -> rejected(queue, batch, requireNonNull(attempt.cause()));
      case OUTAGE -> batch.failAll(SqlErrors.unavailable(requireNonNull(attempt.cause())));
      case UNKNOWN ->
          batch.failAll(
              Deadline.outcomeUnknown(SqlErrors.describe(requireNonNull(attempt.cause()))));
    }
    queue.putBack(batch.calls());
    return null;
  }

  /**
   * Reads everything afresh; if that does not help, halves the batch until the culprit is alone.
   */
  private static void rejected(CampaignQueue queue, Batch batch, Exception cause) {
    if (cause instanceof RecoveryPending) {
      return;
    }
    if (queue.reloadAll && batch.calls().size() == 1) {
      LOG.error(
          "The ledger rejected a call to campaign {}: {}",
          queue.view().id(),
          SqlErrors.describe(cause));
      batch.failAll(SqlErrors.unavailable(cause));
    } else if (queue.reloadAll) {
      queue.batchCallsMax = batch.calls().size() / 2;
    }
    queue.reloadAll = true;
  }
}
