package dev.doorbuster.internal.sql;

import dev.doorbuster.DoorbusterException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** PostgreSQL. Its settings are made for each transaction, so a pooler can sit in between. */
sealed class Postgres extends Dialect permits Citus {
  /** A sale outgrows its statistics in a second, so plans must come from the indexes. */
  private static final List<String> PLANS =
      List.of("enable_seqscan = off", "plan_cache_mode = force_custom_plan", "jit = off");

  private static final List<String> WAITS =
      List.of(
          "lock_timeout = '1s'",
          "idle_in_transaction_session_timeout = '" + IDLE_SECONDS_MAX + "s'");

  private static final long MIGRATION_LOCK = 0x646f6f7262757374L;

  private static final String IDENTITY =
      "SELECT CONCAT('system ', system_identifier, ' on timeline ', CASE WHEN pg_is_in_recovery() THEN 'none'"
          + " ELSE LEFT(pg_walfile_name(pg_current_wal_lsn()), 8) END) FROM pg_control_system()";
  private static final String DENIED = "42501";

  /** Set at the start, if a pooler shares the server's connections out. */
  private volatile @Nullable PostgresDriver pooled;

  /** What our transactions set: never less than on, which flushes and waits for the standby. */
  private volatile String commitLevel = "on";

  /** Whether this user may run {@link #IDENTITY}. */
  private volatile boolean identifiable;

  Postgres() {
    super("postgresql", "CAST(FLOOR(EXTRACT(EPOCH FROM clock_timestamp()) * 1000) AS BIGINT)");
  }

  /** Hides the number from the planner, which would take a campaign new to it for one row. */
  @Override
  public String campaign(long campaignNo) {
    return "campaign_no = (SELECT CAST(" + campaignNo + " AS BIGINT))";
  }

  @Override
  public Failure classify(SQLException e) {
    return switch (String.valueOf(e.getSQLState())) {
      case "55P03" -> Failure.LOCKED;
      case "40001", "40P01" -> Failure.CONFLICT;
      case "25006", "53100", DENIED -> Failure.UNWRITABLE;
      default -> badData(e) ? Failure.REJECTED : Failure.OUTAGE;
    };
  }

  @Override
  Words words() {
    String text = "TEXT COLLATE \"C\"";
    return new Words(
        text, text, "BIGINT", "right(replace(gen_random_uuid()::text, '-', ''), 15)", "");
  }

  @Override
  String spell(String step) {
    return ifNeeded(super.spell(step));
  }

  @Override
  boolean readOnly(Session session) throws SQLException {
    return "on".equals(session.one("SHOW transaction_read_only", Row::text));
  }

  @Override
  boolean denied(SQLException e) {
    return DENIED.equals(e.getSQLState());
  }

  @Override
  Session.Undo prepare(Connection connection) throws SQLException {
    if (!connection.getAutoCommit()) {
      // Ends the transaction of the pool's own test. Druid drops a rollback of what it did not see.
      connection.rollback();
      connection.setAutoCommit(true);
      connection.setAutoCommit(false);
    }
    PostgresDriver driver = pooled;
    return driver == null ? super.prepare(connection) : driver.nameNoStatements(connection);
  }

  @Override
  void beginWrite(Session session) throws SQLException {
    begin(
        session,
        "READ COMMITTED",
        Stream.of(WAITS, PLANS, List.of("synchronous_commit = " + commitLevel))
            .flatMap(List::stream)
            .toList());
  }

  @Override
  void beginSnapshot(Session session) throws SQLException {
    // Or a page of a list may read and sort all that follows it.
    begin(
        session,
        "REPEATABLE READ",
        Stream.concat(PLANS.stream(), Stream.of("enable_sort = off")).toList());
  }

  /** A batch takes one round trip too, and SQL filters bar several statements in one text. */
  void begin(Session session, String isolation, List<String> settings) throws SQLException {
    session.send(Write.unguarded("SET TRANSACTION ISOLATION LEVEL " + isolation));
    for (String setting : settings) {
      session.send(Write.unguarded("SET LOCAL " + setting));
    }
    session.flush();
  }

  @Override
  void insert(Session session, Rows rows, String clause) throws SQLException {

    StringJoiner sql =
        new StringJoiner(", ", rows.insertInto() + "SELECT * FROM unnest(", ")" + clause);
    Object[] arrays = new Object[rows.width()];
    for (int c = 0; c < rows.width(); c++) {
      int column = c;
      boolean text =
          IntStream.range(0, rows.size()).anyMatch(row -> rows.get(row, column) instanceof String);
      @Nullable Object[] values = text ? new String[rows.size()] : new Long[rows.size()];
      for (int r = 0; r < values.length; r++) {
        Object value = rows.get(r, column);
        values[r] = value instanceof Integer small ? Long.valueOf(small) : value;
      }
      sql.add(text ? "CAST(? AS text[])" : "CAST(? AS int8[])");
      arrays[c] = session.connection().createArrayOf(text ? "text" : "int8", values);
    }
    session.update(sql.toString(), arrays);
  }

  @Override
  Session.Undo beginMigration(Session session) throws SQLException {
    begin(session, "READ COMMITTED", List.of("lock_timeout = '60s'"));
    session.execute("SELECT pg_advisory_xact_lock(" + MIGRATION_LOCK + ")");
    return () -> {};
  }

  @Override
  void start(Session session) throws SQLException {
    PostgresDriver driver = PostgresDriver.of(session.connection());
    if (driver != null
        && driver.processId(session.connection()) != session.number("SELECT pg_backend_pid()")) {
      pooled = driver;
      session.undoAtClose(prepare(session.connection()));
    }
    String encoding = session.one("SHOW server_encoding", Row::text);
    if (!"UTF8".equals(encoding) && !"SQL_ASCII".equals(encoding)) {
      throw DoorbusterException.invalid(
          "ledger", "has the encoding " + encoding + ", which cannot hold every user; use UTF8");
    }
    try {
      identifiable = session.one(IDENTITY, Row::text) != null;
    } catch (SQLException e) {
      if (SqlErrors.brokenConnection(e)) {
        throw e;
      }
      LoggerFactory.getLogger(Database.class)
          .warn(
              "Every restart of the database counts as a move, as it does not tell its timeline: {}",
              SqlErrors.describe(e));
      session.rollback();
    }
  }

  @Override
  List<String> risks(Session session, int shard) throws SQLException {
    // The value that the session started with, whatever this transaction has set.
    String level =
        session.one(
            "SELECT reset_val FROM pg_settings WHERE name = 'synchronous_commit'", Row::text);
    commitLevel = level != null && level.startsWith("remote_") ? level : "on";
    return "off".equals(session.one("SHOW fsync", Row::text)) ? List.of("fsync is off") : List.of();
  }

  @Override
  @Nullable String identity(Session session, int shard) throws SQLException {
    return identifiable ? session.one(IDENTITY, Row::text) : null;
  }

  @Override
  Boolean synchronous(Session session) throws SQLException {
    return !"".equals(session.one("SHOW synchronous_standby_names", Row::text));
  }
}
