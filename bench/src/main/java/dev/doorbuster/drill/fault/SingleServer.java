package dev.doorbuster.drill.fault;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A database that dies, freezes and is cut off, but never moves. */
final class SingleServer implements DatabaseSite {
  private static final Duration TRAP_LIMIT = Duration.ofSeconds(60);

  /** Every key and reason starts so, which tells a caller's transaction from a poll. */
  private static final String CALLERS_MARK = "key-";

  private final DatabaseServer server;
  private final TestDatabase database;
  private final FaultProxy proxy = FaultProxy.start();
  private final Spells spells;

  SingleServer(Database kind, Spells spells) {
    this.spells = spells;
    server = DatabaseServer.start(kind);
    database = server.fresh().through(proxy);
  }

  @Override
  public TestDatabase database() {
    return database;
  }

  @Override
  public List<Fault> faults() {
    return List.of(
        new Fault("database: kill -9", server::restart),
        new Fault("database: SIGSTOP", () -> spells.lasting(server::freeze, server::thaw)),
        new Fault(
            "database: replies dropped", () -> spells.lasting(proxy::dropReplies, proxy::heal)),
        new Fault("database: COMMIT's reply dropped", () -> spring(proxy::dropNextCommitReply)),
        new Fault("database: COMMIT dropped", () -> spring(proxy::dropNextCommit)),
        new Fault("database: cut off after a COMMIT", this::cutOffAfterCommit));
  }

  @Override
  public void close() {
    database.close();
    proxy.close();
    server.close();
  }

  private void spring(Function<String, CompletableFuture<Void>> trap) {
    spells.repeatedly(() -> await(trap.apply(CALLERS_MARK)));
  }

  /** The node cannot look its commit up, and has to say that it does not know. */
  private void cutOffAfterCommit() {
    spells.lasting(
        () -> await(proxy.dropNextCommitReply(CALLERS_MARK).thenRun(proxy::refuse)), proxy::heal);
  }

  private static void await(CompletableFuture<Void> sprung) {
    Await.until("a COMMIT to drop", TRAP_LIMIT, sprung::isDone);
  }
}
