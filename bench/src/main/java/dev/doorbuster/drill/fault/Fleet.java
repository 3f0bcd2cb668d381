package dev.doorbuster.drill.fault;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.ServerProcess;
import dev.doorbuster.testkit.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Three nodes, their Redis, and a new database behind a proxy. Two nodes have wrong clocks. */
public final class Fleet implements AutoCloseable {
  private static final Duration SKEW = Duration.ofMinutes(10);
  private static final Duration TRAP_LIMIT = Duration.ofSeconds(60);

  /** Every key and reason starts so, which tells a caller's transaction from a poll. */
  private static final String CALLERS_MARK = "key-";

  private final DatabaseServer server;
  private final TestDatabase database;
  private final FaultProxy proxy = FaultProxy.start();
  private final RedisSite redis;
  private final Spells spells;
  private final List<NodeProcess> nodes = new ArrayList<>();
  private final boolean skewed;

  public Fleet(Topology topology, DatabaseServer server, Spells spells) {
    this.server = server;
    this.spells = spells;
    database = server.fresh();
    redis = RedisSite.start(topology, spells);
    String[] flags = database.through(proxy).withMariaDbDriver().flags("--redis", redis.uri());
    Map<String, String> ahead = ClockSkew.environment(SKEW);
    skewed = !ahead.isEmpty();
    Map<String, String> behind = skewed ? ClockSkew.environment(SKEW.negated()) : Map.of();
    for (Map<String, String> clock : List.of(Map.<String, String>of(), ahead, behind)) {
      nodes.add(NodeProcess.launch(clock, NodeProcess.QUICK_JVM, flags));
    }
    nodes.forEach(NodeProcess::awaitReady);
  }

  public List<NodeProcess> nodes() {
    return List.copyOf(nodes);
  }

  public TestDatabase database() {
    return database;
  }

  public boolean clocksSkewed() {
    return skewed;
  }

  /** Returns the faults that only this round's topology can have. */
  public List<Fault> topologyFaults() {
    return redis.faults();
  }

  public List<Fault> redisFaults() {
    return new RedisFaults(redis.primaries(), spells).all();
  }

  public List<Fault> nodeAndDatabaseFaults() {
    return List.of(
        new Fault("node: kill -9", () -> kill(spells.oneOf(nodes))),
        new Fault("node: SIGSTOP", () -> freeze(spells.oneOf(nodes))),
        new Fault("database: kill -9", () -> kill(server)),
        new Fault("database: SIGSTOP", () -> freeze(server)),
        new Fault(
            "database: replies dropped", () -> spells.lasting(proxy::dropReplies, proxy::heal)),
        new Fault("database: COMMIT's reply dropped", () -> spring(proxy::dropNextCommitReply)),
        new Fault("database: COMMIT dropped", () -> spring(proxy::dropNextCommit)),
        new Fault("database: cut off after a COMMIT", this::cutOffAfterCommit));
  }

  @Override
  public void close() {
    nodes.forEach(ClockSkew::kill);
    nodes.forEach(NodeProcess::close);
    redis.stop().run();
    proxy.close();
    database.close();
  }

  private void kill(ServerProcess process) {
    ClockSkew.kill(process);
    process.restart();
  }

  private void freeze(ServerProcess process) {
    spells.lasting(process::freeze, process::thaw);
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
