package dev.doorbuster.internal.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.sql.SQLException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Sees transactions through to a known end, one at a time, on a connection that it keeps. */
public final class Committer implements AutoCloseable {
  /** The pool is the application's, and gets each connection back this often. */
  private static final long BORROW_NANOS_MAX = MILLISECONDS.toNanos(500);

  private static final long LOOK_AGAIN_NANOS = MILLISECONDS.toNanos(50);

  /** The state of an exception by which a job says that it cannot tell yet. It is no failure. */
  public static final String LOOK_LATER = "DBWAIT";

  /** How an attempt ended. */
  public enum Ending {
    COMMITTED,
    /** The deadline barred the commit. */
    TOO_LATE,
    /** It lost a conflict or its connection, and can run again at once. */
    RUN_AGAIN,
    /** Another transaction kept a lock for longer than we wait. */
    LOCKED,
    /** The database refused the data, or the job threw. */
    REJECTED,
    /** The database is in trouble, and nothing was committed. */
    OUTAGE,
    /** The commit was sent, and there is no way to find out whether it took place. */
    UNKNOWN
  }

  /** A transaction's work. */
  public interface Job<T> {
    /** Reads and writes, in a transaction that has begun. */
    T run(Session session) throws SQLException;

    /** Asks the deadline for leave to commit. */
    boolean startCommit();

    /** Tells whether there is anything to commit. */
    default boolean wrote(T value) {
      return true;
    }

    /** After a commit whose reply was lost, returns COMMITTED, RUN_AGAIN or UNKNOWN. */
    Ending lookFor(Committer committer, T value) throws SQLException;

    /** Tells whether anybody still waits for the result. */
    boolean awaited();
  }

  /** An attempt's end: a value if it committed, and else the cause, if there was one. */
  public record Attempt<T>(Ending ending, @Nullable T value, @Nullable Exception cause) {}

  private final Database database;
  private @Nullable Session session;
  private long borrowedNanos;
  private int brokenConnections;
  private boolean refusedBefore;

  public Committer(Database database) {
    this.database = database;
  }

  public <T> Attempt<T> attempt(Job<T> job) {
    T value;
    Session open;
    try {
      open = session();
      if (!job.awaited()) {
        return new Attempt<>(Ending.TOO_LATE, null, null);
      }
      open.begin();
      value = job.run(open);
      if (!job.wrote(value)) {
        open.rollback();
      }
      if (!job.startCommit()) {
        close();
        return new Attempt<>(Ending.TOO_LATE, null, null);
      }
    } catch (SQLException | RuntimeException e) {
      return new Attempt<>(ending(failed(e), e), null, e);
    }
    try {
      if (job.wrote(value)) {
        open.commit();
        database.health().wrote();
      }
    } catch (SQLException e) {
      Failure failure = failed(e);
      Ending found = lookFor(job, value);
      if (found != Ending.COMMITTED && failure == Failure.UNWRITABLE) {
        found =
            ending(failure, e) == Ending.OUTAGE && found == Ending.RUN_AGAIN
                ? Ending.OUTAGE
                : found;
      }
      if (found != Ending.COMMITTED) {
        return new Attempt<>(found, null, e);
      }
    }
    brokenConnections = 0;
    refusedBefore = false;
    database.heard();
    return new Attempt<>(Ending.COMMITTED, value, null);
  }

  /** Reports a failure, and gives the connection up. */
  private Failure failed(Exception cause) {
    Failure failure = Failure.REJECTED;
    if (cause instanceof SQLException e) {
      failure = database.dialect().classify(e);
      report(failure, e);
    }
    if (failure == Failure.UNWRITABLE && session != null) {
      database.primary().suspect(session);
    }
    close();
    return failure;
  }

  private void report(Failure failure, SQLException e) {
    if (LOOK_LATER.equals(e.getSQLState())) {
      return;
    }
    database.health().failed(failure, e);
    if (failure == Failure.OUTAGE || failure == Failure.UNWRITABLE) {
      database.noteOutage(session);
    }
  }

  private Ending ending(Failure failure, Exception cause) {
    return switch (failure) {
      case LOCKED -> Ending.LOCKED;
      case CONFLICT -> Ending.RUN_AGAIN;
      case REJECTED -> Ending.REJECTED;
      case UNWRITABLE -> {
        // The next connection may reach a new primary.
        refusedBefore = !refusedBefore;
        if (refusedBefore) {
          yield Ending.RUN_AGAIN;
        }
        if (database.dialect().shards() == 1) {
          database.health().refused();
        }
        yield Ending.OUTAGE;
      }
      case OUTAGE -> {
        if (SqlErrors.brokenConnection(cause) && ++brokenConnections <= Database.RECONNECTS_MAX) {
          yield Ending.RUN_AGAIN;
        }
        brokenConnections = 0;
        yield Ending.OUTAGE;
      }
    };
  }

  private <T> Ending lookFor(Job<T> job, T value) {
    while (job.awaited()) {
      try {
        return job.lookFor(this, value);
      } catch (SQLException e) {
        report(database.dialect().classify(e), e);
      } finally {
        close();
      }
      LockSupport.parkNanos(LOOK_AGAIN_NANOS);
    }
    return Ending.UNKNOWN;
  }

  /** Returns the connection, which is borrowed if need be. */
  public Session session() throws SQLException {
    if (session != null && database.ticker().nanos() - borrowedNanos > BORROW_NANOS_MAX) {
      close();
    }
    if (session == null) {
      session = database.writeSession();
      borrowedNanos = database.ticker().nanos();
    }
    return session;
  }

  public boolean connected() {
    return session != null;
  }

  /** Gives the connection back. The next attempt borrows another. */
  @Override
  public void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }
}
