package dev.doorbuster.internal.ledger;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Failure;
import dev.doorbuster.internal.sql.Session;
import io.micrometer.core.instrument.DistributionSummary;
import java.sql.SQLException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits one batch after another, and sees each through whatever the database does. */
final class LedgerWorker implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(LedgerWorker.class);

  /** Setting a connection up costs round trips, so one is kept over short pauses. */
  private static final long LINGER_NANOS = MILLISECONDS.toNanos(30);

  /** The pool is the application's, and gets each connection back this often. */
  private static final long BORROW_NANOS_MAX = MILLISECONDS.toNanos(500);

  private static final long LOOK_AGAIN_NANOS = MILLISECONDS.toNanos(50);

  private final LedgerScheduler scheduler;
  private final Database database;
  private final DistributionSummary batchSizes;
  private @Nullable Session session;
  private long borrowedNanos;

  LedgerWorker(LedgerScheduler scheduler, Database database, DistributionSummary batchSizes) {
    this.scheduler = scheduler;
    this.database = database;
    this.batchSizes = batchSizes;
  }

  @Override
  public void run() {
    long busyNanos = System.nanoTime();
    while (!scheduler.closed()) {
      CampaignQueue queue = scheduler.next();
      if (queue != null) {
        serve(queue);
        busyNanos = System.nanoTime();
      } else if (session == null) {
        LockSupport.park();
        // A caller's callback may have interrupted this thread, which would then never park.
        Thread.interrupted();
      } else if (System.nanoTime() - busyNanos < LINGER_NANOS) {
        LockSupport.parkNanos(LINGER_NANOS);
      } else {
        giveBack();
      }
    }
    giveBack();
  }

  private void serve(CampaignQueue queue) {
    boolean wasStuck = queue.stuck;
    Batch batch = null;
    try {
      batch = queue.take();
      if (batch != null) {
        attempt(queue, batch);
      }
    } catch (RuntimeException | Error e) {
      // The thread must live on, or every campaign would lose a worker for good.
      giveBack();
      LOG.error("A batch of campaign {} broke off", queue.view().id(), e);
      if (batch != null) {
        batch.answerAll(
            Database.outcomeUnknown("this node failed: " + e.getClass().getSimpleName()));
      }
    } finally {
      scheduler.served(queue, wasStuck);
    }
  }

  private void attempt(CampaignQueue queue, Batch batch) {
    Transaction transaction;
    Session open;
    long startedNanos = System.nanoTime();
    try {
      open = session();
      if (batch.spoiled()) {
        queue.putBack(batch.calls());
        return;
      }
      transaction = Transaction.run(open, queue.view(), batch.commands(), queue.cold);
      queue.decided(System.nanoTime() - startedNanos);
      boolean inTime = batch.startCommit();
      if (!inTime || !transaction.wrote()) {
        open.rollback();
      }
      if (!inTime) {
        queue.batchCallsMax = Math.max(1, batch.calls().size() / 2);
        queue.putBack(batch.calls());
        return;
      }
    } catch (SQLException | RuntimeException e) {
      giveBack();
      failed(queue, batch, e);
      return;
    }
    try {
      if (transaction.wrote()) {
        open.commit();
      }
    } catch (SQLException e) {
      giveBack();
      if (!lookFor(transaction, batch, e)) {
        queue.putBack(batch.calls());
        return;
      }
    }
    database.heard();
    batchSizes.record(batch.calls().size());
    queue.cold = false;
    queue.stuck = false;
    queue.brokenConnections = 0;
    queue.batchCallsMax = Math.min(CampaignQueue.BATCH_CALLS_MAX, 2 * queue.batchCallsMax);
    queue.putBack(transaction.finish(batch.calls()));
  }

  /** Deals with a batch that is known to have committed nothing. */
  private void failed(CampaignQueue queue, Batch batch, Exception cause) {
    Failure failure =
        cause instanceof SQLException e ? database.dialect().classify(e) : Failure.REJECTED;
    int calls = batch.calls().size();
    queue.stuck = failure == Failure.LOCKED;
    if (failure == Failure.OUTAGE) {
      if (!Database.brokenConnection(cause)
          || ++queue.brokenConnections > Database.RECONNECTS_MAX) {
        queue.brokenConnections = 0;
        batch.answerAll(Database.unavailable(cause));
      }
    } else if (failure == Failure.REJECTED) {
      // Read everything afresh; if that does not help, halve the batch until the culprit is alone.
      if (queue.cold && calls == 1) {
        LOG.error(
            "The ledger rejected a call to campaign {}: {}",
            queue.view().id(),
            Database.describe(cause));
        batch.answerAll(
            cause instanceof DoorbusterException known ? known : Database.unavailable(cause));
      } else if (queue.cold) {
        queue.batchCallsMax = calls / 2;
      }
      queue.cold = true;
    }
    queue.putBack(batch.calls());
  }

  /** Tells whether a commit that failed took place. If it cannot find out, the callers are told. */
  private boolean lookFor(Transaction transaction, Batch batch, SQLException lost) {
    while (!batch.allAnswered() && !scheduler.closed()) {
      try {
        Boolean committed = transaction.committed(session());
        if (committed == null) {
          break;
        }
        return committed;
      } catch (SQLException e) {
        LOG.debug("Cannot look for a lost commit yet: {}", Database.describe(e));
      } finally {
        giveBack();
      }
      LockSupport.parkNanos(LOOK_AGAIN_NANOS);
    }
    batch.answerAll(Database.outcomeUnknown(Database.describe(lost)));
    return false;
  }

  private Session session() throws SQLException {
    if (session != null && System.nanoTime() - borrowedNanos > BORROW_NANOS_MAX) {
      giveBack();
    }
    if (session == null) {
      session = database.writeSession();
      borrowedNanos = System.nanoTime();
    }
    return session;
  }

  private void giveBack() {
    if (session != null) {
      session.close();
      session = null;
    }
  }
}
