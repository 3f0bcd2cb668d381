package dev.doorbuster.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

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
final class Mysql extends Dialect {
  /** Keeps a statement of the widest rows well under the smallest usual max_allowed_packet. */
  private static final int INSERT_ROWS_MAX = 2048;

  private static final String MIGRATION_LOCK =
      "CONCAT('doorbuster.', LEFT(SHA2(DATABASE(), 256), 32))";

  /** From this many rows on, the bulk protocol saves more parsing than it costs in set-up. */
  private static final int BULK_ROWS_MIN = 64;

  /** A text up to this long is written in hex, so that its statement can join a pipeline. */
  private static final int HEX_CHARS_MAX = 128;

  private static final Pattern ADDITION =
      Pattern.compile(
          "(?m)^(ALTER TABLE (?<altered>\\w+)\\s+ADD COLUMN (?<column>\\w+)"
              + "|CREATE (UNIQUE )?INDEX (?<index>\\w+)\\s+ON (?<indexed>\\w+))");

  private final boolean bulk;
  private final String tighten;
  private final String restore;

  /** With {@code bulk}, the driver sends a JDBC batch to MariaDB as one binary message. */
  Mysql(String name, boolean bulk) {
    // Not UNIX_TIMESTAMP(NOW(3)), which is an hour out when the session's zone repeats an hour.
    super(name, "TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(3)) DIV 1000");
    Map<String, Integer> seconds = new TreeMap<>();
    seconds.put("innodb_lock_wait_timeout", 1);
    seconds.put("wait_timeout", IDLE_SECONDS_MAX);
    seconds.put("net_read_timeout", IDLE_SECONDS_MAX);
    seconds.put("net_write_timeout", IDLE_SECONDS_MAX);
    if (name.equals("mariadb")) {
      seconds.put("idle_transaction_timeout", IDLE_SECONDS_MAX);
    }
    StringJoiner set = new StringJoiner(", ", "SET ", "");
    StringJoiner reset = new StringJoiner(", ", "SET ", "");
    seconds.forEach(
        (variable, value) -> {
          set.add("@doorbuster_" + variable + " = @@session." + variable);
          set.add("@@session." + variable + " = " + value);
          reset.add("@@session." + variable + " = @doorbuster_" + variable);
        });
    this.bulk = bulk;
    this.tighten = set.toString();
    this.restore = reset.toString();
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

  @Override
  String spell(String step) {
    String spelt = super.spell(step);
    return name().equals("mariadb")
        ? spelt.replaceFirst("ADD COLUMN|CREATE (UNIQUE )?INDEX", "$0 IF NOT EXISTS")
        : spelt;
  }

  /** MySQL has no IF NOT EXISTS for a column or an index, so the script asks its catalogue. */
  @Override
  String forScript(String step) {
    Matcher adds = ADDITION.matcher(step);
    if (name().equals("mariadb") || !adds.find()) {
      return step;
    }
    boolean column = adds.group("column") != null;
    return """
        %sSET @step = IF(EXISTS (SELECT 1 FROM information_schema.%s WHERE table_schema = DATABASE()
            AND table_name = '%s' AND %s = '%s'), 'DO 0',
          '%s');
        PREPARE step FROM @step;
        EXECUTE step"""
        .formatted(
            step.substring(0, adds.start()),
            column ? "columns" : "statistics",
            adds.group(column ? "altered" : "indexed"),
            column ? "column_name" : "index_name",
            adds.group(column ? "column" : "index"),
            step.substring(adds.start()).replace("'", "''"));
  }

  @Override
  boolean existsAlready(SQLException e) {
    return e.getErrorCode() == 1060 || e.getErrorCode() == 1061;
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
  void beginWrite(Session session) {
    // With auto-commit off, the first statement begins the transaction.
  }

  @Override
  void beginSnapshot(Session session) throws SQLException {
    session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
  }

  @Override
  void insert(Session session, Rows rows, String clause) throws SQLException {
    if (bulk
        && rows.values.size() >= BULK_ROWS_MIN
        && rows.values.size() <= INSERT_ROWS_MAX
        && clause.isEmpty()) {
      insertAsBatch(session, rows, clause);
      return;
    }
    int[] columns = rows.filledColumns();
    for (int from = 0; from < rows.values.size(); from += INSERT_ROWS_MAX) {
      int to = Math.min(rows.values.size(), from + INSERT_ROWS_MAX);
      StringBuilder sql = new StringBuilder(128 + (to - from) * columns.length * 16);
      sql.append(rows.insertInto(columns)).append("VALUES ");
      List<Object> texts = new ArrayList<>();
      for (int r = from; r < to; r++) {
        @Nullable Object[] row = rows.values.get(r);
        sql.append(r == from ? "(" : ",(");
        for (int column : columns) {
          Object value = row[column];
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
      String statement = sql.append(clause).toString();
      if (texts.isEmpty()) {
        session.send(Write.unguarded(statement));
      } else {
        session.update(statement, texts.toArray());
      }
    }
  }

  @Override
  Session.Undo beginMigration(Session session) throws SQLException {
    if (session.number("SELECT GET_LOCK(" + MIGRATION_LOCK + ", 60)") != 1) {
      throw new SQLException("another node has been migrating the tables for over a minute");
    }
    return () -> session.execute("DO RELEASE_LOCK(" + MIGRATION_LOCK + ")");
  }

  @Override
  List<String> start(Session session) throws SQLException {
    List<String> risks = new ArrayList<>();
    session.query(
        "SELECT @@innodb_flush_log_at_trx_commit, @@log_bin, @@sync_binlog",
        row -> {
          if (row.number(1) == 0 || row.number(1) == 2) {
            risks.add("innodb_flush_log_at_trx_commit is " + row.number(1) + ", not 1");
          }
          if (row.number(2) == 1 && row.number(3) != 1) {
            risks.add("sync_binlog is " + row.number(3) + ", not 1");
          }
        });
    return risks;
  }
}
