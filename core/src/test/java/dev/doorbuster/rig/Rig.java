package dev.doorbuster.rig;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** An empty ledger, perhaps a Redis, and the nodes that a test starts on them. */
public final class Rig implements AutoCloseable {
  private final TestDatabase database;
  private final String redis;
  private final Map<Integer, Doorbuster> numbered = new HashMap<>();
  private final List<Doorbuster> started = new CopyOnWriteArrayList<>();

  public Rig(TestDatabase database) {
    this(database, null);
  }

  public Rig(TestDatabase database, String redis) {
    this.database = database;
    this.redis = redis;
  }

  /** Returns a URI whose time-out a busy machine does not reach, for tests that need Redis up. */
  public static String patient(String uri) {
    int name = uri.contains("#") ? uri.indexOf('#') : uri.length();
    return uri.substring(0, name) + "?timeout=3s" + uri.substring(name);
  }

  public TestDatabase database() {
    return database;
  }

  public boolean hasRedis() {
    return redis != null;
  }

  /** Describes one more node, with a pool of its own. */
  public Doorbuster.Builder builder() {
    return Doorbuster.builder().ledger(database.dataSource(8)).redis(redis);
  }

  /** Starts a node that stops with the rig. */
  public Doorbuster start(Doorbuster.Builder builder) {
    Doorbuster node = builder.build();
    started.add(node);
    return node;
  }

  /** Returns the node of that number, which starts when first asked for. */
  public synchronized Doorbuster node(int number) {
    return numbered.computeIfAbsent(number, unused -> start(builder()));
  }

  /** Creates a sale of one item, "phone", and returns it as the first node sees it. */
  public Sale sale(String id, Settings.Builder settings, long stock) {
    node(0).create(id, settings.build(), List.of(ItemSpec.of("phone", stock)));
    return node(0).sale(id);
  }

  /** Returns the SQL condition that picks a campaign's rows. */
  public String rows(String campaign) {
    return "campaign_no = " + number(campaign);
  }

  /** Reads what the table counts as held, with no call to a node that could trigger an expiry. */
  public long heldInTable(String campaign) {
    return database.queryLong("SELECT SUM(held) FROM doorbuster_item WHERE " + rows(campaign));
  }

  /** Counts a campaign's rows in every table but that of campaigns. */
  public long rowsOf(String campaign) {
    String where = " WHERE " + rows(campaign);
    return Stream.of(
            "item",
            "claim",
            "hold",
            "user",
            "user_item",
            "change",
            "claim_change",
            "pulse",
            "refusal",
            "unmet")
        .mapToLong(table -> database.queryLong("SELECT COUNT(*) FROM doorbuster_" + table + where))
        .sum();
  }

  /** Takes the campaigns' locks, as a stuck transaction would, until the connection is closed. */
  public Connection lock(String... campaigns) throws SQLException {
    Connection connection = database.connect();
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      for (String campaign : campaigns) {
        statement.executeUpdate(
            "UPDATE doorbuster_campaign SET version = version WHERE " + rows(campaign));
      }
    }
    return connection;
  }

  private long number(String campaign) {
    return database.queryLong(
        "SELECT campaign_no FROM doorbuster_campaign WHERE id = '" + campaign + "'");
  }

  @Override
  public void close() {
    started.forEach(Doorbuster::close);
    database.close();
  }
}
