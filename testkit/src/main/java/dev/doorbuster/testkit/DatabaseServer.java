package dev.doorbuster.testkit;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A real MariaDB, MySQL or PostgreSQL that flushes on commit and keeps its data over restarts. */
public final class DatabaseServer extends ServerProcess {
  private final Database kind;
  private final List<String> commandLine = new ArrayList<>();
  private final AtomicInteger databases = new AtomicInteger();

  private final @Nullable FakeClock clock;
  private volatile long readySecond;

  /** With {@code copyOf}, it starts as a standby of the PostgreSQL at that port. */
  DatabaseServer(
      Database kind, List<String> extraArgs, boolean fakeClock, @Nullable Integer copyOf) {
    super("db");
    this.kind = kind;
    Installation installation = Installation.of(kind);
    clock = fakeClock ? new FakeClock(folder) : null;
    if (copyOf == null) {
      installation.install(folder);
    } else {
      Clients.baseBackup(copyOf, folder.resolve("data"));
      installation.prepare(folder);
    }
    commandLine.addAll(installation.commandLine(folder, port()));
    commandLine.addAll(extraArgs);
    if (clock != null) {
      commandLine.addAll(commandLine.indexOf(installation.program().toString()), clock.prefix());
    }
    restart();
  }

  /** Starts a private server. Further arguments, such as {@code --fsync=off}, override ours. */
  public static DatabaseServer start(Database kind, String... extraArgs) {
    return new DatabaseServer(kind, List.of(extraArgs), false, null);
  }

  /** Starts a private server on which {@link #setClock} works. */
  public static DatabaseServer startWithClock(Database kind, String... extraArgs) {
    return new DatabaseServer(kind, List.of(extraArgs), true, null);
  }

  /** Starts a private server with a cache of 2 GiB and a large log. */
  public static DatabaseServer startForBenchmarks(Database kind) {
    return new DatabaseServer(kind, Installation.of(kind).benchmarkArguments(), false, null);
  }

  public Database kind() {
    return kind;
  }

  /** Makes a new, empty database, which lasts as long as the server. */
  public TestDatabase fresh() {
    String name = "test_" + databases.incrementAndGet();
    system().execute("CREATE DATABASE " + name);
    return new TestDatabase(kind, port(), name, false, Installation.USER);
  }

  /** Steps the server's time of day to the true time plus the offset, in whole seconds. */
  public void setClock(Duration offset) {
    requireNonNull(clock, "this server was not started with a clock").set(offset);
  }

  /** Refuses writes as a demoted primary does, also on open connections; or takes them again. */
  public void setReadOnly(boolean readOnly) {
    if (kind != Database.POSTGRESQL) {
      system().execute("SET GLOBAL read_only = " + readOnly);
      return;
    }
    configure("default_transaction_read_only", readOnly ? "on" : "off");
  }

  /** Changes a setting of PostgreSQL's while it runs. */
  void configure(String setting, String value) {
    system().execute("ALTER SYSTEM SET " + setting + " = '" + value + "'");
    system().execute("SELECT pg_reload_conf()");
    String set = "SELECT COUNT(*) WHERE current_setting('" + setting + "') = '" + value + "'";
    Await.until(setting + " to change", () -> system().queryLong(set) == 1);
  }

  @Override
  public void kill() {
    boolean running = isAlive();
    super.kill();
    if (running && clock != null) {
      FakeClock.cleanUpAfter(pid());
    }
  }

  @Override
  public void close() {
    if (clock != null) {
      FakeClock.cleanUpAfter(pid());
    }
    super.close();
  }

  @Override
  public void restart() {
    kill();
    // Where nobody reaps orphans, the number in PostgreSQL's lock file could still look alive.
    Scratch.delete(folder.resolve("data/postmaster.pid"));
    // MySQL and MariaDB tell their start in whole seconds, and a node knows a restart by that.
    Await.until("the next second", () -> Instant.now().getEpochSecond() != readySecond);
    super.restart();
    readySecond = Instant.now().getEpochSecond();
  }

  @Override
  List<String> commandLine() {
    return commandLine;
  }

  @Override
  boolean isReady() throws SQLException {
    try (Connection connection = system().connect()) {
      return connection.isValid(10);
    }
  }

  @Override
  String disposalSignal() {
    return kind == Database.POSTGRESQL ? "QUIT" : "KILL"; // QUIT frees its shared memory.
  }

  /** Returns the server's own database, as its administrator. */
  public TestDatabase system() {
    return kind == Database.POSTGRESQL
        ? new TestDatabase(kind, port(), "postgres", false, Installation.USER)
        : new TestDatabase(kind, port(), "mysql", false, Installation.ADMIN);
  }
}
