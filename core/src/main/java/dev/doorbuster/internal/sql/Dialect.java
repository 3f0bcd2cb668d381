package dev.doorbuster.internal.sql;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.internal.async.WallClock;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that differs between the databases. */
public abstract sealed class Dialect permits Mysql, Postgres, Sqlite {
  /** How long a transaction may sit idle, which bounds how long a frozen node keeps a lock. */
  static final int IDLE_SECONDS_MAX = 8;

  private final String name;
  private final String clock;
  private final WallClock wallClock = new WallClock();

  Dialect(String name, String clock) {
    this.name = name;
    this.clock = clock;
  }

  public static Dialect named(String name) {
    return switch (name) {
      case "mysql", "mariadb" -> new Mysql(name, false);
      case "postgresql" -> new Postgres();
      case "sqlite" -> new Sqlite();
      case "tidb" -> new Tidb();
      default ->
          throw DoorbusterException.invalid(
              "dialect",
              Inputs.quote(name)
                  + " is not mysql, mariadb, postgresql, sqlite, citus, shardingsphere or tidb");
    };
  }

  /** Finds out what is behind a connection, and refuses what is too old. */
  static Dialect of(Connection connection) throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    String product = database.getDatabaseProductName();
    String announced = database.getDatabaseProductVersion();
    // A proxy announces a version of its own, and MySQL's driver calls MariaDB "MySQL".
    boolean mysql = product.equals("MySQL") || product.equals("MariaDB");
    String version = mysql ? askVersion(connection) : announced;
    if (version.contains("-TiDB-")) {
      // TiDB Cloud goes by the date, and is kept up to date.
      if (!version.contains("-TiDB-CLOUD")) {
        requireVersion("TiDB", version.replaceFirst(".*-TiDB-v?", ""), 7, 6);
      }
      return new Tidb();
    }
    String name =
        version.contains("MariaDB")
            ? "mariadb"
            : mysql ? "mysql" : product.toLowerCase(Locale.ROOT);
    switch (name) {
      case "mysql" -> requireVersion(product, version, 8, 0, 16);
      case "mariadb" -> requireVersion(product, version, 10, 6);
      case "postgresql" -> requireVersion(product, version, 15);
      case "sqlite" -> requireVersion(product, version, 3, 51, 3);
      default ->
          throw DoorbusterException.invalid(
              "ledger", "is " + product + "; use MySQL, MariaDB, PostgreSQL or SQLite");
    }
    if (announced.contains("ShardingSphere-Proxy")) {
      throw DoorbusterException.invalid(
          "ledger", "is ShardingSphere-Proxy; use ShardingSphere-JDBC, or a server itself");
    }
    if (name.equals("postgresql")) {
      return Citus.spreadsLedger(connection) ? new Citus() : new Postgres();
    }
    ShardingSphereDriver engine =
        name.equals("sqlite") ? null : ShardingSphereDriver.of(connection);
    int shards = engine == null ? 0 : ShardingSphere.countShards(connection);
    if (engine != null && shards > 0) {
      return new ShardingSphere(name, engine, shards);
    }
    boolean bulk =
        name.equals("mariadb")
            && database.getDriverName().startsWith("MariaDB")
            && database.getDriverMajorVersion() >= 3;
    return bulk ? new Mysql(name, true) : named(name);
  }

  private static String askVersion(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT VERSION() AS server_version")) {
      rows.next();
      return rows.getString(1);
    }
  }

  static void requireVersion(String product, String version, int... least) {
    int[] found =
        Arrays.stream(version.split("\\D+", 4))
            .limit(3)
            .takeWhile(part -> part.matches("\\d{1,9}"))
            .mapToInt(Integer::parseInt)
            .toArray();
    if (Arrays.compare(found, least) < 0) {
      String wanted =
          Arrays.stream(least).mapToObj(Integer::toString).collect(Collectors.joining("."));
      throw DoorbusterException.invalid(
          "ledger", "is " + product + " " + version + "; it must be " + wanted + " or later");
    }
  }

  public final String name() {
    return name;
  }

  /** An expression for the database's time, in milliseconds since 1970. */
  public final String clock() {
    long skipped = wallClock.skippedMillis();
    return skipped == 0 ? clock : "(" + clock + " + " + skipped + ")";
  }

  WallClock wallClock() {
    return wallClock;
  }

  /** Whether the whole database has one write lock. */
  public boolean oneWriter() {
    return false;
  }

  /** Whether campaigns are on several servers, so that an id is looked up in the directory. */
  public boolean spread() {
    return false;
  }

  /** Whether queries on campaigns run on other servers than the one that is asked. */
  public boolean hasWorkers() {
    return false;
  }

  /** How many servers can be asked one by one. A campaign is on its number modulo this. */
  public int shards() {
    return 1;
  }

  /** What goes before a statement to send it to one of them. */
  public String onShard(int shard) {
    return "";
  }

  /** Returns the connection by which this one reaches a shard, until its transaction ends. */
  Connection reach(Connection connection, int shard) throws SQLException {
    return connection;
  }

  void afterTransaction(Connection connection) throws SQLException {}

  /** Refuses tables that do not keep each campaign together. They are known to be up to date. */
  void checkLayout(Session session) throws SQLException {}

  /** What makes a {@code SELECT} lock its rows. */
  public String forUpdate() {
    return " FOR UPDATE";
  }

  /** The condition that picks one campaign's rows. */
  public String campaign(long campaignNo) {
    return "campaign_no = " + campaignNo;
  }

  /** What follows a table's name to make the query use an index, or the primary key for null. */
  public String using(@Nullable String index) {
    return "";
  }

  /** Starts the clause that turns an insert into an update when the key is taken. */
  public String onDuplicate(String keyColumns) {
    return " ON CONFLICT (" + keyColumns + ") DO UPDATE SET ";
  }

  /** In that clause, the value that the insert brought for a column. */
  public String proposed(String column) {
    return "excluded." + column;
  }

  /** A statement that deletes at most so many of a campaign's rows. */
  public String deleteSome(String table, String keyColumns, long campaignNo, int rows) {
    return String.format(
        Locale.ROOT,
        "DELETE FROM %1$s WHERE (%2$s) IN (SELECT %2$s FROM %1$s WHERE %3$s LIMIT %4$d)",
        table,
        keyColumns,
        campaign(campaignNo),
        rows);
  }

  public abstract Failure classify(SQLException e);

  /** The folder of this dialect's migrations. */
  String folder() {
    return name;
  }

  /**
   * What this dialect puts for the words that migrations are written in.
   *
   * @param bytes for {@code BYTES(n)}: text of at most n bytes, compared byte by byte; $1 is n
   * @param blob for {@code BLOB}: such text, of up to 16 MB
   * @param campaignNo for {@code CAMPAIGN_NO}: the type of a campaign's number
   * @param randomId for {@code RANDOM_ID}: an expression for some random hex digits
   * @param tableOptions what follows a table's columns
   */
  record Words(
      String bytes, String blob, String campaignNo, String randomId, String tableOptions) {}

  abstract Words words();

  /** Puts a migration's step into this dialect. */
  String spell(String step) {
    Words words = words();
    return step.replaceAll("\\bBLOB\\b", words.blob)
        .replaceAll("\\bBYTES\\((\\d+)\\)", words.bytes)
        .replace("CAMPAIGN_NO", words.campaignNo)
        .replace("RANDOM_ID", words.randomId)
        .replaceFirst(
            "(?ms)^CREATE TABLE (.*)", "CREATE TABLE IF NOT EXISTS $1" + words.tableOptions);
  }

  /** Makes a step that adds or drops a column, or makes an index, look first. */
  static String ifNeeded(String step) {
    return step.replaceFirst("ADD COLUMN|CREATE (UNIQUE )?INDEX", "$0 IF NOT EXISTS")
        .replaceFirst("DROP COLUMN|(?<= )DROP INDEX", "$0 IF EXISTS");
  }

  /** Rewrites a step for a client that stops at any error, {@link #doneAlready} included. */
  String forScript(String step) {
    return step;
  }

  /** Whether a step failed because it has been done, where SQL cannot ask first. */
  boolean doneAlready(SQLException e) {
    return false;
  }

  void setText(PreparedStatement statement, int index, String text) throws SQLException {
    statement.setString(index, text);
  }

  @Nullable String text(ResultSet result, int column) throws SQLException {
    return result.getString(column);
  }

  /** Whether transactions are begun and ended with SQL, on a connection in auto-commit mode. */
  boolean ownTransactions() {
    return false;
  }

  /** Tells whether the server has been made read-only, as a replica or an old primary is. */
  abstract boolean readOnly(Session session) throws SQLException;

  /** Tells whether the user lacks the right to do what was asked. */
  boolean denied(SQLException e) {
    return false;
  }

  /** Whether a rollback failed because there was nothing left to roll back. */
  boolean rolledBackAlready(SQLException e) {
    return false;
  }

  /** Ends a connection for good, so that its pool opens another. */
  void discard(Connection connection) throws SQLException {
    connection.abort(Runnable::run);
  }

  /** Sets any borrowed connection up, and returns the way to put it back. */
  Session.Undo prepare(Connection connection) throws SQLException {
    return () -> {};
  }

  /** Sets a borrowed connection up for writing, and returns the way to put it back. */
  Session.Undo prepareToWrite(Session session) throws SQLException {
    return () -> {};
  }

  abstract void beginWrite(Session session) throws SQLException;

  /** Begins a transaction whose reads all see one moment. */
  abstract void beginSnapshot(Session session) throws SQLException;

  /** Inserts rows in the way that is fastest here, with a clause after them. */
  abstract void insert(Session session, Rows rows, String clause) throws SQLException;

  /** Begins a transaction that no other node's migration runs beside, and returns its release. */
  abstract Session.Undo beginMigration(Session session) throws SQLException;

  /** Readies the database at start-up, and refuses settings that cannot work. */
  abstract void start(Session session) throws SQLException;

  /** Names the settings under which a shard's server can lose a commit in a crash. */
  abstract List<String> risks(Session session, int shard) throws SQLException;

  /** Returns what survives a server's restart and changes on promotion; null if nothing tells. */
  @Nullable String identity(Session session, int shard) throws SQLException {
    return null;
  }

  /** Tells whether commits wait for a replica; null if that cannot be read. */
  @Nullable Boolean synchronous(Session session) throws SQLException {
    return null;
  }

  /**
   * Inserts through a JDBC batch, which only some drivers run without a round trip for each row.
   */
  static void insertAsBatch(Session session, Rows rows, String clause) throws SQLException {
    String sql = rows.insertInto() + "VALUES (?" + ", ?".repeat(rows.width() - 1) + ")" + clause;
    try (PreparedStatement statement = session.prepare(sql)) {
      for (int row = 0; row < rows.size(); row++) {
        for (int column = 0; column < rows.width(); column++) {
          session.bind(statement, column + 1, rows.get(row, column));
        }
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  static boolean badData(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return state.startsWith("22") || state.startsWith("23");
  }
}
