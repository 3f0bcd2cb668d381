package dev.doorbuster.testkit;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A real MariaDB, MySQL or PostgreSQL that flushes on commit and keeps its data over restarts. */
public final class DatabaseServer extends ServerProcess {
  private final Database kind;
  private final List<String> commandLine = new ArrayList<>();
  private final AtomicInteger databases = new AtomicInteger();

  private DatabaseServer(Database kind, Installation installation, List<String> extraArgs) {
    super("db");
    this.kind = kind;
    installation.install(folder);
    commandLine.addAll(installation.commandLine(folder, port()));
    commandLine.addAll(extraArgs);
    restart();
  }

  /** Starts a private server. Further arguments, such as {@code --fsync=off}, override ours. */
  public static DatabaseServer start(Database kind, String... extraArgs) {
    return new DatabaseServer(kind, Installation.of(kind), List.of(extraArgs));
  }

  /** Starts a private server with a cache of 2 GiB and a large log. */
  public static DatabaseServer startForBenchmarks(Database kind) {
    Installation installation = Installation.of(kind);
    return new DatabaseServer(kind, installation, installation.benchmarkArguments());
  }

  public Database kind() {
    return kind;
  }

  /** Makes a new, empty database, which lasts as long as the server. */
  public TestDatabase fresh() {
    String name = "test_" + databases.incrementAndGet();
    system().execute("CREATE DATABASE " + name);
    return new TestDatabase(kind, port(), name, false);
  }

  @Override
  public void restart() {
    kill();
    // Where nobody reaps orphans, the number in PostgreSQL's lock file could still look alive.
    Scratch.delete(folder.resolve("data/postmaster.pid"));
    super.restart();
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

  private TestDatabase system() {
    return new TestDatabase(
        kind, port(), kind == Database.POSTGRESQL ? "postgres" : "mysql", false);
  }
}
