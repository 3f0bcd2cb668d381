package dev.doorbuster.bench.stage;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.bench.measure.Contest;
import dev.doorbuster.bench.measure.Plan;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.Replication;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run's plan, report and servers. Each server starts when it is first asked for. */
public final class Stage implements AutoCloseable {
  private final Plan plan;
  private final Report report;
  private final Database kind;
  private final boolean stats;
  private final boolean deployed;
  private final Costs costs = new Costs();
  private final Deque<AutoCloseable> owned = new ArrayDeque<>();
  private @Nullable RedisServer redis;
  private @Nullable DatabaseServer databaseServer;
  private @Nullable Replication replication;
  private final Map<Integer, Distance> distances = new HashMap<>();

  public Stage(Plan plan, Report report, Database kind, boolean stats, boolean deployed) {
    this.deployed = deployed;
    this.plan = plan;
    this.report = report;
    this.kind = kind;
    this.stats = stats;
    Machine.describe(report);
    report.setup("rounds", String.valueOf(plan.rounds()));
    report.setup("seconds", String.valueOf(plan.roundTime().toMillis() / 1e3));
    if (deployed) {
      report.setup(
          "deployed",
          Distance.ROUND_TRIP.toMillis() + " ms of round trip, and a synchronous replica");
    }
    if (plan.scale() != 1) {
      report.setup("scale", String.valueOf(plan.scale()));
      report.note("Sizes were multiplied by " + plan.scale() + ".");
    }
  }

  public Plan plan() {
    return plan;
  }

  public Report report() {
    return report;
  }

  /** Returns a contest that measures into this run's report. */
  public Contest contest() {
    return contest(plan);
  }

  /** Like {@link #contest()}, by another plan. */
  public Contest contest(Plan other) {
    return new Contest(other, report, stats ? costs::read : Map::of).settling(this::settle);
  }

  public boolean deployed() {
    return deployed;
  }

  /** Waits until the replica, which shares the cores, has applied all that it was sent. */
  public void settle() {
    if (replication != null) {
      replication.catchUp();
    }
  }

  /** Returns where contenders reach the run's Redis. */
  public String redisUri() {
    return redis().uri().replace(":" + redis().port(), ":" + reached(redis().port()));
  }

  private int reached(int port) {
    return deployed
        ? distances.computeIfAbsent(port, unused -> own(new Distance(port))).port()
        : port;
  }

  /** Returns the run's Redis, which all contenders share. */
  public RedisServer redis() {
    if (redis == null) {
      redis = own(RedisServer.start());
      costs.watch(redis);
      report.setup("redis", "Redis " + Statistics.info(redis, "server").get("redis_version"));
    }
    return redis;
  }

  /** Makes an empty database on the run's one database server. */
  public TestDatabase database() throws SQLException {
    if (databaseServer != null) {
      return fresh(databaseServer);
    }
    if (deployed) {
      replication = own(Replication.startForBenchmarks(kind));
      databaseServer = replication.primary();
      costs.watch("replica", replication.other().pid());
    } else {
      databaseServer = own(DatabaseServer.startForBenchmarks(kind));
    }
    TestDatabase database = fresh(databaseServer);
    costs.watch(databaseServer, database);
    try (Connection connection = database.connect()) {
      DatabaseMetaData about = connection.getMetaData();
      String version = about.getDatabaseProductVersion().replaceFirst("[- ].*", "");
      report.setup("database", about.getDatabaseProductName() + " " + version);
    }
    return database;
  }

  /** Everyone reaches MySQL through the driver that Doorbuster's server ships. */
  private TestDatabase fresh(DatabaseServer server) {
    TestDatabase database = own(server.fresh()).at(reached(server.port()));
    return kind == Database.MYSQL ? database.withMariaDbDriver() : database;
  }

  /** Returns a pool with all its connections open, so that no trial pays for a login. */
  public HikariDataSource pool(TestDatabase database, int size) {
    HikariDataSource pool = database.dataSource(size);
    pool.setMinimumIdle(size);
    return filled(pool);
  }

  /** Starts a pool that has been configured, and waits for all its connections. */
  public static HikariDataSource filled(HikariDataSource pool) {
    int size = pool.getMaximumPoolSize();
    Await.until(
        size + " connections",
        () -> {
          Deque<Connection> held = new ArrayDeque<>();
          try {
            while (held.size() < size) {
              held.push(pool.getConnection());
            }
            return true;
          } finally {
            for (Connection connection : held) {
              connection.close();
            }
          }
        });
    return pool;
  }

  /** Counts another process's CPU time in {@code --stats}. */
  public void watch(String name, long pid) {
    costs.watch(name, pid);
  }

  /** Closes the thing at the end of the run, before whatever was owned earlier. */
  public <T extends AutoCloseable> T own(T thing) {
    owned.push(thing);
    return thing;
  }

  @Override
  public void close() {
    while (!owned.isEmpty()) {
      try {
        owned.pop().close();
      } catch (Exception e) {
        System.err.println("could not close: " + e);
      }
    }
  }
}
