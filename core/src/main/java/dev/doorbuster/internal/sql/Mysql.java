package dev.doorbuster.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.DoorbusterException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB. */
sealed class Mysql extends Dialect permits ShardingSphere, Tidb {
  private static final int INSERT_ROWS_MAX = 2048;

  /** Keeps a statement under a max_allowed_packet of 1 MiB. */
  private static final int INSERT_BYTES_MAX = 1_000_000;

  private static final String MIGRATION_LOCK =
      "CONCAT('doorbuster.', LEFT(SHA2(DATABASE(), 256), 32))";

  /** From this many rows on, the bulk protocol saves more parsing than it costs in set-up. */
  private static final int BULK_ROWS_MIN = 64;

  /** A text up to this long is written in hex, so that its statement can join a pipeline. */
  private static final int HEX_CHARS_MAX = 128;

  private static final Pattern ALTERATION =
      Pattern.compile(
          "(?m)^(ALTER TABLE (?<altered>\\w+)\\s+(?<verb>ADD|DROP) (?<what>COLUMN|INDEX) (?<name>\\w+)"
              + "|CREATE (UNIQUE )?INDEX (?<index>\\w+)\\s+ON (?<indexed>\\w+))");

  private final boolean bulk;
  private final String tighten;
  private final String restore;

  /** With {@code bulk}, the driver sends a JDBC batch to MariaDB as one binary message. */
  Mysql(String name, boolean bulk) {
    this(name, bulk, writeSettings(name));
  }

  Mysql(String name, boolean bulk, Map<String, Integer> writeSettings) {
    // Not UNIX_TIMESTAMP(NOW(3)), which is an hour out when the session's zone repeats an hour.
    super(name, "TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(3)) DIV 1000");
    StringJoiner set = new StringJoiner(", ", "SET ", "");
    StringJoiner reset = new StringJoiner(", ", "SET ", "");
    writeSettings.forEach(
        (variable, value) -> {
          set.add("@doorbuster_" + variable + " = @@session." + variable);
          set.add("@@session." + variable + " = " + value);
          reset.add("@@session." + variable + " = @doorbuster_" + variable);
        });
    this.bulk = bulk;
    this.tighten = set.toString();
    this.restore = reset.toString();
  }

  private static Map<String, Integer> writeSettings(String name) {
    Map<String, Integer> settings = new TreeMap<>();
    settings.put("innodb_lock_wait_timeout", 1);
    settings.put("wait_timeout", IDLE_SECONDS_MAX);
    settings.put("net_read_timeout", IDLE_SECONDS_MAX);
    settings.put("net_write_timeout", IDLE_SECONDS_MAX);
    // It would refuse statements by the plan that they happen to get.
    settings.put("sql_safe_updates", 0);
    if (name.equals("mariadb")) {
      settings.put("idle_transaction_timeout", IDLE_SECONDS_MAX);
    }
    return settings;
  }

  @Override
  public String using(@Nullable String index) {
    return " FORCE INDEX (" + (index == null ? "PRIMARY" : index) + ")";
  }

  @Override
  public String onDuplicate(String keyColumns) {
    return " ON DUPLICATE KEY UPDATE ";
  }

  @Override
  public String proposed(String column) {
    return "VALUES(" + column + ")";
  }

  @Override
  public String deleteSome(String table, String keyColumns, long campaignNo, int rows) {
    return "DELETE FROM "
        + table
        + " WHERE "
        + campaign(campaignNo)
        + " ORDER BY "
        + keyColumns
        + " LIMIT "
        + rows;
  }

  @Override
  public Failure classify(SQLException e) {
    return switch (e.getErrorCode()) {
      case 1205 -> Failure.LOCKED;
      case 1213, 1020 -> Failure.CONFLICT;
      case 3819, 4025 -> Failure.REJECTED;
      // Read-only, four ways; a full disk or table; a binary log of statements; no right.
      case 1290, 1792, 1836, 3989, 1021, 1114, 1665, 1142 -> Failure.UNWRITABLE;
      default -> badData(e) ? Failure.REJECTED : Failure.OUTAGE;
    };
  }

  @Override
  String folder() {
    return "mysql";
  }

  @Override
  Words words() {
    return new Words(
        "VARBINARY($1)",
        "MEDIUMBLOB",
        "INTEGER",
        "LEFT(SHA2(CONCAT(UUID(), RAND()), 256), 16)",
        " ENGINE = InnoDB");
  }

  /** MySQL has no IF NOT EXISTS for a column or an index, so the script asks its catalogue. */
  @Override
  String forScript(String step) {
    if (name().equals("mariadb")) {
      return ifNeeded(step);
    }
    Matcher alters = ALTERATION.matcher(step);
    if (!alters.find()) {
      return step;
    }
    boolean altered = alters.group("altered") != null;
    boolean column = "COLUMN".equals(alters.group("what"));
    return """
        %sSET @step = IF(%sEXISTS (SELECT 1 FROM information_schema.%s WHERE table_schema = DATABASE()
            AND table_name = '%s' AND %s = '%s'), 'DO 0',
          '%s');
        PREPARE step FROM @step;
        EXECUTE step"""
        .formatted(
            step.substring(0, alters.start()),
            "DROP".equals(alters.group("verb")) ? "NOT " : "",
            column ? "columns" : "statistics",
            alters.group(altered ? "altered" : "indexed"),
            column ? "column_name" : "index_name",
            alters.group(altered ? "name" : "index"),
            step.substring(alters.start()).replace("'", "''"));
  }

  @Override
  boolean doneAlready(SQLException e) {
    return e.getErrorCode() == 1060 || e.getErrorCode() == 1061 || e.getErrorCode() == 1091;
  }

  // Text travels as bytes, so that the connection's character set cannot change it.
  @Override
  void setText(PreparedStatement statement, int index, String text) throws SQLException {
    statement.setBytes(index, text.getBytes(UTF_8));
  }

  @Override
  @Nullable String text(ResultSet result, int column) throws SQLException {
    byte[] bytes = result.getBytes(column);
    return bytes == null ? null : new String(bytes, UTF_8);
  }

  @Override
  boolean readOnly(Session session) throws SQLException {
    return readOnly(session, "");
  }

  static boolean readOnly(Session session, String hint) throws SQLException {
    return session
        .list(
            hint + "SELECT CONCAT(@@read_only) AS server, CONCAT(@@innodb_read_only) AS innodb",
            row -> isOn(row.text("server")) || isOn(row.text("innodb")))
        .contains(true);
  }

  static boolean isOn(String value) {
    return !value.equals("0") && !value.equals("OFF");
  }

  @Override
  void checkLayout(Session session) throws SQLException {
    if (ShardingSphereDriver.of(session.connection()) != null) {
      ShardLayout.check(session);
    }
  }

  @Override
  boolean denied(SQLException e) {
    return e.getErrorCode() == 1142 || e.getErrorCode() == 1044;
  }

  @Override
  Session.Undo prepareToWrite(Session session) throws SQLException {
    Connection connection = session.connection();
    int isolation = connection.getTransactionIsolation();
    if (isolation != Connection.TRANSACTION_READ_COMMITTED) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
    session.execute(tighten);
    return () -> {
      session.execute(restore);
      if (isolation != Connection.TRANSACTION_READ_COMMITTED) {
        connection.setTransactionIsolation(isolation);
      }
    };
  }

  @Override
  void beginWrite(Session session) throws SQLException {
    // With auto-commit off, the first statement begins the transaction.
  }

  @Override
  void beginSnapshot(Session session) throws SQLException {
    // For the next transaction alone. Druid's wall filter bars SET TRANSACTION.
    session.execute(
        "SET @@"
            + (name().equals("mariadb") ? "tx" : "transaction")
            + "_isolation = 'REPEATABLE-READ'");
  }

  @Override
  void insert(Session session, Rows rows, String clause) throws SQLException {
    for (Rows part : rows.split(INSERT_ROWS_MAX, INSERT_BYTES_MAX)) {
      insertPart(session, part, clause);
    }
  }

  private void insertPart(Session session, Rows rows, String clause) throws SQLException {
    if (bulk && rows.size() >= BULK_ROWS_MIN && clause.isEmpty()) {
      insertAsBatch(session, rows, clause);
      return;
    }
    StringBuilder sql = new StringBuilder(128 + rows.size() * rows.width() * 16);
    sql.append(rows.insertInto()).append("VALUES ");
    List<Object> texts = new ArrayList<>();
    String before = "(";
    for (int row = 0; row < rows.size(); row++) {
      sql.append(before);
      before = ",(";
      for (int column = 0; column < rows.width(); column++) {
        Object value = rows.get(row, column);
        if (value == null) {
          sql.append("NULL,");
        } else if (value instanceof Number number) {
          sql.append(number.longValue()).append(',');
        } else if (value instanceof String text && text.length() <= HEX_CHARS_MAX) {
          HexFormat.of().formatHex(sql.append("x'"), text.getBytes(UTF_8)).append("',");
        } else {
          sql.append("?,");
          texts.add(value);
        }
      }
      sql.setCharAt(sql.length() - 1, ')');
    }
    runInsert(session, rows, sql.append(clause).toString(), texts);
  }

  void runInsert(Session session, Rows rows, String statement, List<Object> texts)
      throws SQLException {
    if (texts.isEmpty()) {
      session.send(Write.unguarded(statement));
    } else {
      session.update(statement, texts.toArray());
    }
  }

  @Override
  Session.Undo beginMigration(Session session) throws SQLException {
    long locked;
    try {
      locked = session.number("SELECT GET_LOCK(" + MIGRATION_LOCK + ", 60)");
    } catch (SQLException e) {
      if (SqlErrors.brokenConnection(e)) {
        throw e;
      }
      throw DoorbusterException.invalid(
          "ledger",
          "needs its tables made or upgraded, and refuses the lock for that (%s): have an administrator run the output of `doorbuster schema`",
          SqlErrors.describe(e));
    }
    if (locked != 1) {
      throw new SQLException("another node has been migrating the tables for over a minute");
    }
    return () -> session.number("SELECT RELEASE_LOCK(" + MIGRATION_LOCK + ")");
  }

  @Override
  void start(Session session) throws SQLException {
    for (int shard = 0; shard < shards(); shard++) {
      if ("1STATEMENT"
          .equals(
              session.one(
                  onShard(shard) + "SELECT CONCAT(@@log_bin + 0, @@binlog_format)", Row::text))) {
        throw DoorbusterException.invalid(
            "ledger",
            "has binlog_format=STATEMENT, under which InnoDB refuses Doorbuster's writes:"
                + " set it to ROW or MIXED");
      }
    }
  }

  @Override
  List<String> risks(Session session, int shard) throws SQLException {
    List<String> risks = new ArrayList<>();
    String where = shards() == 1 ? "" : " on shard " + shard;
    session.query(
        onShard(shard)
            + "SELECT @@innodb_flush_log_at_trx_commit AS flush_log, @@log_bin AS log_bin, @@sync_binlog AS sync_binlog",
        row -> {
          if (row.number("flush_log") == 0 || row.number("flush_log") == 2) {
            risks.add(
                "innodb_flush_log_at_trx_commit is " + row.number("flush_log") + ", not 1" + where);
          }
          if (row.number("log_bin") == 1 && row.number("sync_binlog") != 1) {
            risks.add("sync_binlog is " + row.number("sync_binlog") + ", not 1" + where);
          }
        });
    return risks;
  }

  /** MariaDB has no server_uuid. Its replicas must differ in server_id, which a container keeps. */
  @Override
  @Nullable String identity(Session session, int shard) throws SQLException {
    String identity =
        name().equals("mariadb")
            ? "CONCAT('server_id ', @@server_id, ' on port ', @@port)"
            : "@@server_uuid";
    return session.one(onShard(shard) + "SELECT " + identity + " AS server", Row::text);
  }

  /** Semi-synchronous replication shows as off once it has timed out. */
  @Override
  @Nullable Boolean synchronous(Session session) throws SQLException {
    if (spread()) {
      return null;
    }
    List<String> states =
        session.list(
            "SHOW GLOBAL STATUS WHERE Variable_name IN ('Rpl_semi_sync_master_status', 'Rpl_semi_sync_source_status', 'wsrep_connected')",
            row -> row.text("Value"));
    // Without those plugins, MySQL may be in a group, which a plain user cannot see.
    return states.isEmpty() ? null : Boolean.valueOf(states.contains("ON"));
  }
}
