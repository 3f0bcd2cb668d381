package dev.doorbuster.internal.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.model.Errors;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The ledger's database. A pool can block for half a minute, so work runs on threads of its own
 * here, and its caller stops waiting at the deadline.
 */
public final class Database implements AutoCloseable {
  /** Leaves a second of the five within which every request is answered. */
  public static final long DEADLINE_NANOS = MILLISECONDS.toNanos(4000);

  /** After a cut, a pool can hand out this many dead connections before it notices. */
  public static final int RECONNECTS_MAX = 16;

  private static final long UP_NANOS = SECONDS.toNanos(2);
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);
  private static final int THREADS = 4;
  private static final int WAITING_MAX = 1024;
  private static final int READ_TIMEOUT_MILLIS = 4000;
  private static final int LONG_TIMEOUT_MILLIS = 1_800_000;
  private static final int START_TIMEOUT_MILLIS = 90_000;
  private static final int START_ATTEMPTS = 50;

  /** Short enough that a commit whose reply was lost can be looked up before the deadline. */
  private static final int WRITE_TIMEOUT_MILLIS = 2500;

  private final DataSource source;
  private final Dialect dialect;
  private final String ledgerId;
  private final Semaphore writer = new Semaphore(1, true);
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          30,
          SECONDS,
          new ArrayBlockingQueue<>(WAITING_MAX),
          Threads.named("sql"));

  private volatile long heardNanos = System.nanoTime();

  /** What to do with a connection. It may be run again on another. */
  public interface Work<T> {
    T run(Session session) throws SQLException;
  }

  private Database(DataSource source, Dialect dialect) throws SQLException {
    this.source = source;
    this.dialect = dialect;
    this.ledgerId = start();
    threads.allowCoreThreadTimeOut(true);
  }

  /** Connects, checks the database's version and settings, and migrates. */
  public static Database open(DataSource source) {
    try {
      Dialect dialect;
      try (Connection connection = source.getConnection()) {
        dialect = Dialect.of(connection.getMetaData());
      }
      return new Database(source, dialect);
    } catch (SQLException e) {
      throw new DoorbusterException(Code.UNAVAILABLE, "cannot open the ledger: " + describe(e), e);
    }
  }

  private String start() throws SQLException {
    for (int attempt = 1; ; attempt++) {
      try (Session session = Session.borrow(source, dialect, writer, START_TIMEOUT_MILLIS, false)) {
        List<String> risks = dialect.start(session);
        String id = Migrations.run(session);
        for (String risk : risks) {
          LOG.warn(
              "The database does not flush on commit ({}): a crash can lose grants, and their units would be sold again",
              risk);
        }
        return id;
      } catch (SQLException e) {
        // SQLite does not wait when two nodes switch its journal at once.
        if (!dialect.oneWriter()
            || dialect.classify(e) != Failure.LOCKED
            || attempt == START_ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(MILLISECONDS.toNanos(ThreadLocalRandom.current().nextInt(10, 100)));
      }
    }
  }

  public Dialect dialect() {
    return dialect;
  }

  /** Returns the random id that keeps this ledger's Redis keys apart from another's. */
  public String ledgerId() {
    return ledgerId;
  }

  /** Borrows a connection for a run of transactions, on the caller's thread. */
  public Session writeSession() throws SQLException {
    return Session.borrow(source, dialect, writer, WRITE_TIMEOUT_MILLIS, true);
  }

  /** Reads from one consistent snapshot, within the deadline. Failure is {@code unavailable}. */
  public <T> T read(Work<T> work) {
    return within(
        () -> readHere(work, READ_TIMEOUT_MILLIS), new AtomicReference<>(Progress.WORKING));
  }

  /** Like {@link #read}, on the caller's thread, which the pool may keep waiting. */
  public <T> T readHere(Work<T> work) {
    return readHere(work, READ_TIMEOUT_MILLIS);
  }

  private <T> T readHere(Work<T> work, int timeoutMillis) {
    if (threads.isShutdown()) {
      throw Errors.closed();
    }
    long started = System.nanoTime();
    for (int attempt = 1; ; attempt++) {
      try (Session session = Session.borrow(source, dialect, writer, timeoutMillis, false)) {
        session.beginSnapshot();
        T result = work.run(session);
        heard();
        return result;
      } catch (SQLException e) {
        if (!brokenConnection(e)
            || attempt > RECONNECTS_MAX
            || System.nanoTime() - started > UP_NANOS) {
          throw unavailable(e);
        }
      }
    }
  }

  /** Notes that the database has just answered. */
  public void heard() {
    heardNanos = System.nanoTime();
  }

  public boolean up() {
    return System.nanoTime() - heardNanos < UP_NANOS;
  }

  /** Tells whether another connection might do better. */
  public static boolean brokenConnection(Exception e) {
    String state = e instanceof SQLException sql ? String.valueOf(sql.getSQLState()) : "";
    // A pool that has closed a broken connection gives no state.
    return state.startsWith("08") || state.startsWith("57P") || state.equals("null");
  }

  /** Like {@link #readHere(Work)}, for queries that take as long as a campaign is large. */
  public <T> T readAtLength(Work<T> work) {
    return readHere(work, LONG_TIMEOUT_MILLIS);
  }

  /**
   * Runs and commits a transaction within the deadline. The work runs again after a conflict, a
   * wait for a lock or a duplicate key, so it should look before it inserts. Failure is {@code
   * unavailable} if nothing was committed, else {@code outcome_unknown}.
   */
  public <T> T write(Work<T> work) {
    AtomicReference<Progress> progress = new AtomicReference<>(Progress.WORKING);
    return within(() -> writeHere(work, progress, false), progress);
  }

  /** Like {@link #write}, for work that finds its own result, and so can follow a lost commit. */
  public <T> T writeIdempotently(Work<T> work) {
    AtomicReference<Progress> progress = new AtomicReference<>(Progress.WORKING);
    return within(() -> writeHere(work, progress, true), progress);
  }

  private <T> T writeHere(Work<T> work, AtomicReference<Progress> progress, boolean idempotent) {
    int rejections = 0;
    int reconnects = 0;
    long started = System.nanoTime();
    while (true) {
      try (Session session = writeSession()) {
        session.begin();
        T result = work.run(session);
        progress.compareAndSet(Progress.WORKING, Progress.COMMITTING);
        if (progress.get() == Progress.ABANDONED || System.nanoTime() - started > DEADLINE_NANOS) {
          throw progress.get() == Progress.ABANDONED ? late() : outcomeUnknown("no reply in time");
        }
        session.commit();
        return result;
      } catch (SQLException e) {
        boolean sent = progress.get() == Progress.COMMITTING;
        Failure failure = dialect.classify(e);
        if ((sent && !idempotent)
            || (failure == Failure.OUTAGE
                && (!brokenConnection(e) || ++reconnects > RECONNECTS_MAX))
            || (failure == Failure.REJECTED && ++rejections > 2)
            || System.nanoTime() - started > DEADLINE_NANOS) {
          throw sent ? outcomeUnknown(describe(e)) : unavailable(e);
        }
      }
    }
  }

  private enum Progress {
    WORKING,
    COMMITTING,
    ABANDONED
  }

  private <T> T within(Supplier<T> work, AtomicReference<Progress> progress) {
    try {
      return Threads.await(
          CompletableFuture.supplyAsync(work, threads).orTimeout(DEADLINE_NANOS, NANOSECONDS));
    } catch (RejectedExecutionException e) {
      throw new DoorbusterException(
          Code.UNAVAILABLE,
          threads.isShutdown()
              ? "this node is closed"
              : WAITING_MAX + " calls are waiting for the ledger");
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof TimeoutException)) {
        throw e;
      }
      throw progress.compareAndSet(Progress.WORKING, Progress.ABANDONED)
          ? late()
          : outcomeUnknown("no reply in time");
    }
  }

  public static DoorbusterException late() {
    return new DoorbusterException(Code.UNAVAILABLE, "the ledger did not answer in time");
  }

  public static DoorbusterException unavailable(Exception cause) {
    return new DoorbusterException(
        Code.UNAVAILABLE, "the ledger is unavailable: " + describe(cause), cause);
  }

  public static DoorbusterException outcomeUnknown(String why) {
    return new DoorbusterException(
        Code.OUTCOME_UNKNOWN,
        "the ledger may have committed this (" + why + "): repeat it with the same key");
  }

  /**
   * Returns the first line of the deepest message: later lines can quote a whole row, seed and all.
   */
  public static String describe(Exception e) {
    Throwable deepest = e;
    for (Throwable cause = e; cause instanceof SQLException; cause = cause.getCause()) {
      deepest = cause;
    }
    String line =
        String.valueOf(deepest.getMessage()).lines().findFirst().orElse(deepest.toString());
    return line.length() > 300 ? line.substring(0, 300) + "..." : line;
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
