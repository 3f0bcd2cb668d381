package dev.doorbuster.drill.fault;

import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Ports;
import dev.doorbuster.testkit.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Three nodes, their Redis, and a new database. Two nodes have wrong clocks. */
public final class Fleet implements AutoCloseable {
  private static final int STARTS_MAX = 10;
  private static final Duration SKEW = Duration.ofMinutes(10);

  /** What a fleet is made of. */
  public record Plan(Topology topology, Database database, Layout layout, boolean recovery) {
    @Override
    public String toString() {
      return (topology + "-" + database + "-" + layout + (recovery ? "" : "-no-recovery"))
          .toLowerCase(Locale.ROOT);
    }
  }

  private final Plan plan;
  private final DatabaseSite database;
  private final RedisSite redis;
  private final Spells spells;
  private final List<NodeProcess> nodes = new ArrayList<>();
  private final List<String> roomUrls = new ArrayList<>();
  private final boolean skewed;

  public Fleet(Plan plan, Spells spells) {
    this.plan = plan;
    this.spells = spells;
    database = DatabaseSite.start(plan.database(), plan.layout(), spells);
    redis = RedisSite.start(plan.topology(), spells);
    List<String> more = new ArrayList<>(List.of("--redis", redis.uri()));
    if (!plan.recovery()) {
      more.add("--no-recovery");
    }
    TestDatabase reached =
        plan.layout() == Layout.SHARDED ? database() : database().withMariaDbDriver();
    String[] flags = reached.flags(more.toArray(String[]::new));
    Map<String, String> ahead = ClockSkew.environment(SKEW);
    skewed = !ahead.isEmpty();
    Map<String, String> behind = skewed ? ClockSkew.environment(SKEW.negated()) : Map.of();
    for (Map<String, String> clock : List.of(Map.<String, String>of(), ahead, behind)) {
      int roomPort = Ports.free();
      roomUrls.add("http://127.0.0.1:" + roomPort);
      Stream<String> room = Stream.of("--room-port", "" + roomPort, "--room-joins-per-minute", "0");
      nodes.add(
          NodeProcess.launch(
              clock,
              NodeProcess.QUICK_JVM,
              Stream.concat(Stream.of(flags), room).toArray(String[]::new)));
    }
    nodes.forEach(NodeProcess::awaitReady);
  }

  public List<NodeProcess> nodes() {
    return List.copyOf(nodes);
  }

  public List<String> roomUrls() {
    return List.copyOf(roomUrls);
  }

  public TestDatabase database() {
    return database.database();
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

  public List<Fault> nodeFaults() {
    return List.of(
        new Fault("node: kill -9", () -> restart(spells.oneOf(nodes))),
        new Fault("node: SIGSTOP", () -> freeze(spells.oneOf(nodes))));
  }

  public List<Fault> databaseFaults() {
    return database.faults();
  }

  /** Fails over to a replica that is behind, with something else done before each of those. */
  public void failOverBehind(Runnable beforeFallingBehind, Runnable beforeMoving) {
    ((ReplicatedServers) database).failOverBehind(beforeFallingBehind, beforeMoving);
  }

  public void kill(int node) {
    ClockSkew.kill(nodes.get(node));
  }

  public Plan plan() {
    return plan;
  }

  @Override
  public void close() {
    nodes.forEach(ClockSkew::kill);
    nodes.forEach(NodeProcess::close);
    redis.stop().run();
    database.close();
  }

  /** Tries again as a supervisor would, since a node does not start while its database is away. */
  public static void restart(NodeProcess node) {
    for (int attempt = 1; ; attempt++) {
      ClockSkew.kill(node);
      try {
        node.restart();
        return;
      } catch (IllegalStateException e) {
        String lastLine = node.log().lines().reduce("", (earlier, later) -> later);
        if (attempt == STARTS_MAX || !lastLine.contains("cannot connect to the ledger")) {
          throw e;
        }
        System.err.println("Starting a node again, after: " + lastLine);
      }
    }
  }

  private void freeze(NodeProcess node) {
    spells.lasting(node::freeze, node::thaw);
  }
}
