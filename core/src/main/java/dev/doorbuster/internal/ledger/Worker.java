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
final class Worker implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  /** Setting a connection up costs round trips, so one is kept over short pauses. */
  private static final long LINGER_NANOS = MILLISECONDS.toNanos(30);

  /** The pool is the application's, and gets each connection back this often. */
  private static final long BORROW_NANOS_MAX = MILLISECONDS.toNanos(500);

  private static final long LOOK_AGAIN_NANOS = MILLISECONDS.toNanos(50);

  private final Crew crew;
  private final Database database;
  private final DistributionSummary batchSizes;
  private @Nullable Session session;
  private long borrowedNanos;

  Worker(Crew crew, Database database, DistributionSummary batchSizes) {
    this.crew = crew;
    this.database = database;
    this.batchSizes = batchSizes;
  }

  @Override
  public void run() {
    long busyNanos = System.nanoTime();
    while (!crew.closed()) {
      Lane lane = crew.next();
      if (lane != null) {
        serve(lane);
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

  private void serve(Lane lane) {
    boolean wasStuck = lane.stuck;
    Batch batch = null;
    try {
      batch = lane.take();
      if (batch != null) {
        attempt(lane, batch);
      }
    } catch (RuntimeException | Error e) {
      // The thread must live on, or every campaign would lose a worker for good.
      giveBack();
      LOG.error("A batch of campaign {} broke off", lane.view().id(), e);
      if (batch != null) {
        batch.answerAll(
            Database.outcomeUnknown("this node failed: " + e.getClass().getSimpleName()));
      }
    } finally {
      crew.served(lane, wasStuck);
    }
  }

  private void attempt(Lane lane, Batch batch) {
    Transaction transaction;
    Session open;
    long startedNanos = System.nanoTime();
    try {
      open = session();
      if (batch.spoiled()) {
        lane.putBack(batch.calls());
        return;
      }
      transaction = Transaction.run(open, lane.view(), batch.commands(), lane.cold);
      lane.decided(System.nanoTime() - startedNanos);
      boolean inTime = batch.startCommit();
      if (!inTime || !transaction.wrote()) {
        open.rollback();
      }
      if (!inTime) {
        lane.batchCallsMax = Math.max(1, batch.calls().size() / 2);
        lane.putBack(batch.calls());
        return;
      }
    } catch (SQLException | RuntimeException e) {
      giveBack();
      failed(lane, batch, e);
      return;
    }
    try {
      if (transaction.wrote()) {
        open.commit();
      }
    } catch (SQLException e) {
      giveBack();
      if (!lookFor(transaction, batch, e)) {
        lane.putBack(batch.calls());
        return;
      }
    }
    database.heard();
    batchSizes.record(batch.calls().size());
    lane.cold = false;
    lane.stuck = false;
    lane.brokenConnections = 0;
    lane.batchCallsMax = Math.min(Lane.BATCH_CALLS_MAX, 2 * lane.batchCallsMax);
    lane.putBack(transaction.finish(batch.calls()));
  }

  /** Deals with a batch that is known to have committed nothing. */
  private void failed(Lane lane, Batch batch, Exception cause) {
    Failure failure =
        cause instanceof SQLException e ? database.dialect().classify(e) : Failure.REJECTED;
    int calls = batch.calls().size();
    lane.stuck = failure == Failure.LOCKED;
    if (failure == Failure.OUTAGE) {
      if (!Database.brokenConnection(cause) || ++lane.brokenConnections > Database.RECONNECTS_MAX) {
        lane.brokenConnections = 0;
        batch.answerAll(Database.unavailable(cause));
      }
    } else if (failure == Failure.REJECTED) {
      // Read everything afresh; if that does not help, halve the batch until the culprit is alone.
      if (lane.cold && calls == 1) {
        LOG.error(
            "The ledger rejected a call to campaign {}: {}",
            lane.view().id(),
            Database.describe(cause));
        batch.answerAll(
            cause instanceof DoorbusterException known ? known : Database.unavailable(cause));
      } else if (lane.cold) {
        lane.batchCallsMax = calls / 2;
      }
      lane.cold = true;
    }
    lane.putBack(batch.calls());
  }

  /** Tells whether a commit that failed took place. If it cannot find out, the callers are told. */
  private boolean lookFor(Transaction transaction, Batch batch, SQLException lost) {
    while (!batch.allAnswered() && !crew.closed()) {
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
