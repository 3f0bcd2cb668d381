package dev.doorbuster.internal.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.async.SteadyClock;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.async.WallClock;
import dev.doorbuster.internal.model.Errors;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's database. A pool can block for half a minute, so work runs on threads of its own
 * here, and its caller stops waiting at the deadline.
 */
public final class Database implements AutoCloseable {
  /** After a cut, a pool can hand out this many dead connections before it notices. */
  static final int RECONNECTS_MAX = 16;

  private static final long UP_NANOS = SECONDS.toNanos(2);
  private static final int THREADS = 4;
  private static final int WAITING_MAX = 1024;
  private static final int WATCH_MILLIS = 50;
  private static final int READ_TIMEOUT_MILLIS = 4000;
  private static final int LONG_TIMEOUT_MILLIS = 1_800_000;

  /** Short enough that a commit whose reply was lost can be looked up before the deadline. */
  private static final int WRITE_TIMEOUT_MILLIS = 2500;

  private final DataSource source;
  private final Dialect dialect;
  private final Ticker ticker;
  private final SteadyClock clock;
  private final String ledgerId;
  private final Shards shards;
  private final Redo redo;
  private final WriteHealth health;
  private final PrimaryCheck primary;
  private final Semaphore writer = new Semaphore(1, true);
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          30,
          SECONDS,
          new ArrayBlockingQueue<>(WAITING_MAX),
          Threads.named("sql"));
  private final AtomicLongArray outages;
  private volatile Runnable onClose = () -> {};
  private volatile long heardNanos;

  /** What to do with a connection. It may be run again on another. */
  public interface Work<T> {
    T run(Session session) throws SQLException;
  }

  private Database(DataSource source, Ticker ticker, boolean allowLossy) throws SQLException {
    this.source = source;
    this.ticker = ticker;
    this.dialect = Startup.dialect(source);
    this.clock = new SteadyClock(ticker, dialect.wallClock());
    this.outages = new AtomicLongArray(dialect.shards());
    this.shards = new Shards(this);
    this.redo = new Redo(ticker);
    this.health = new WriteHealth(ticker);
    this.primary = new PrimaryCheck(ticker);
    this.ledgerId = Startup.run(this, allowLossy);
    this.heardNanos = ticker.nanos();
    threads.allowCoreThreadTimeOut(true);
    shards.watch();
  }

  /** Connects, checks the database's version and settings, and migrates. */
  public static Database open(DataSource source, Ticker ticker) {
    return open(source, ticker, false);
  }

  /** Likewise, perhaps for a database that does not flush on commit. */
  public static Database open(DataSource source, Ticker ticker, boolean allowLossy) {
    try {
      return new Database(source, ticker, allowLossy);
    } catch (SQLException e) {
      throw new DoorbusterException(
          Code.UNAVAILABLE, "cannot open the ledger: " + SqlErrors.describe(e), e);
    }
  }

  public Dialect dialect() {
    return dialect;
  }

  public Ticker ticker() {
    return ticker;
  }

  /** Returns the random id that keeps this ledger's Redis keys apart from another's. */
  public String ledgerId() {
    return ledgerId;
  }

  /** Counts the failures after which the next connection may reach another server. */
  public long outages() {
    return IntStream.range(0, outages.length()).mapToLong(outages::get).sum();
  }

  /** Like {@link #outages()}, for one shard. */
  public long outages(int shard) {
    return outages.get(shard);
  }

  /** With no session, the failure was in borrowing one, and is every shard's. */
  void noteOutage(@Nullable Session session) {
    if (session == null) {
      IntStream.range(0, outages.length()).forEach(outages::incrementAndGet);
    } else {
      noteOutage(session.lastShard());
    }
  }

  void noteOutage(int shard) {
    outages.incrementAndGet(shard);
  }

  public SteadyClock clock() {
    return clock;
  }

  public WallClock wallClock() {
    return dialect.wallClock();
  }

  public Redo redo() {
    return redo;
  }

  /** Tells whether no connection has led to a server that takes writes. */
  public boolean readOnly() {
    return primary.readOnly();
  }

  public Shards shards() {
    return shards;
  }

  WriteHealth health() {
    return health;
  }

  PrimaryCheck primary() {
    return primary;
  }

  /** Reports failed writes and shards there, until the close. */
  public void reportTo(MeterRegistry registry) {
    List<Meter> meters = new ArrayList<>(health.register(registry));
    meters.add(
        Gauge.builder("doorbuster.shards.down", () -> shards.down().size())
            .description("Shards that do not answer, or take no writes")
            .register(registry));
    onClose = () -> meters.forEach(registry::remove);
  }

  Session borrowAny(int timeoutMillis, boolean writes) throws SQLException {
    return Session.borrow(source.getConnection(), this, writer, timeoutMillis, writes);
  }

  private Session borrow(int timeoutMillis, boolean writes) throws SQLException {
    while (true) {
      Session session = borrowAny(timeoutMillis, writes);
      boolean accepted = false;
      try {
        accepted = primary.accepts(session);
        if (accepted) {
          return session;
        }
      } finally {
        if (!accepted) {
          noteOutage(session);
          session.close();
        }
      }
    }
  }

  Session writeSession() throws SQLException {
    return borrow(WRITE_TIMEOUT_MILLIS, true);
  }

  /** Reads from one consistent snapshot, within the deadline. Failure is {@code unavailable}. */
  public <T> T read(Work<T> work) {
    return within(new Deadline(ticker.nanos()), () -> readHere(work));
  }

  /** Like {@link #read}, on the caller's thread, which the pool may keep waiting. */
  public <T> T readHere(Work<T> work) {
    return readHere(work, READ_TIMEOUT_MILLIS);
  }

  private <T> T readHere(Work<T> work, int timeoutMillis) {
    if (threads.isShutdown()) {
      throw Errors.closed();
    }
    long started = ticker.nanos();
    for (int attempt = 1; ; attempt++) {
      Session used = null;
      try (Session session = borrow(timeoutMillis, false)) {
        used = session;
        session.beginSnapshot();
        T result = work.run(session);
        heard();
        probeIfDue();
        return result;
      } catch (SQLException e) {
        if (SqlErrors.brokenConnection(e)) {
          noteOutage(used);
        }
        if (!SqlErrors.brokenConnection(e)
            || attempt > RECONNECTS_MAX
            || ticker.nanos() - started > UP_NANOS) {
          throw SqlErrors.unavailable(e);
        }
      }
    }
  }

  /** Like {@link #readHere(Work)}, for queries that take as long as a campaign is large. */
  public <T> T readAtLength(Work<T> work) {
    return readHere(work, LONG_TIMEOUT_MILLIS);
  }

  /** Notes that the database has just answered. */
  void heard() {
    heardNanos = ticker.nanos();
  }

  /** Tells whether the database has answered lately, and takes writes. */
  public boolean up() {
    return ticker.nanos() - heardNanos < UP_NANOS && !primary.readOnly() && health.writable();
  }

  /** A node that is not ready gets no calls, so it must find out alone that it can write again. */
  private void probeIfDue() {
    if (health.probeDue() && !primary.readOnly() && threads.getQueue().isEmpty()) {
      Work<Integer> probe =
          session -> session.update("UPDATE doorbuster_meta SET probes = probes + 1 WHERE id = 1");
      var unused =
          CompletableFuture.supplyAsync(
              new SingleWrite<>(this, probe, new Deadline(ticker.nanos()), true)::commit, threads);
    }
  }

  /**
   * Runs and commits a transaction within the deadline. The work runs again after a conflict, a
   * wait for a lock or a duplicate key, so it should look before it inserts. Failure is {@code
   * unavailable} if nothing was committed, else {@code outcome_unknown}.
   */
  public <T> T write(Work<T> work) {
    Deadline deadline = new Deadline(ticker.nanos());
    return within(deadline, new SingleWrite<>(this, work, deadline, false)::commit);
  }

  /** Like {@link #write}, for work that finds its own result, and so can follow a lost commit. */
  public <T> T writeIdempotently(Work<T> work) {
    Deadline deadline = new Deadline(ticker.nanos());
    return within(deadline, new SingleWrite<>(this, work, deadline, true)::commit);
  }

  private <T> T within(Deadline deadline, Supplier<T> work) {
    CompletableFuture<T> answer;
    try {
      answer = CompletableFuture.supplyAsync(work, threads);
    } catch (RejectedExecutionException e) {
      throw threads.isShutdown()
          ? Errors.closed()
          : DoorbusterException.of(
              Code.UNAVAILABLE, "%s calls are waiting for the ledger", WAITING_MAX);
    }
    while (!answer.isDone()) {
      DoorbusterException overdue = deadline.expire(ticker.nanos());
      if (overdue != null) {
        throw overdue;
      }
      answer
          .handle((value, failure) -> true)
          .completeOnTimeout(false, WATCH_MILLIS, MILLISECONDS)
          .join();
    }
    return Threads.await(answer);
  }

  @Override
  public void close() {
    threads.shutdown();
    shards.close();
    onClose.run();
  }
}
