package dev.doorbuster.internal.sql;

import dev.doorbuster.DoorbusterException;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. Its settings are made for each transaction, so a pooler can sit in between. */
final class Postgres extends Dialect {
  /** A sale outgrows its statistics in a second, so plans must come from the indexes. */
  private static final String PLANS =
      " SET LOCAL enable_seqscan = off; SET LOCAL plan_cache_mode = force_custom_plan;"
          + " SET LOCAL jit = off";

  private static final long MIGRATION_LOCK = 0x646f6f7262757374L;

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
    return super.spell(step).replaceFirst("ADD COLUMN|CREATE (UNIQUE )?INDEX", "$0 IF NOT EXISTS");
  }

  @Override
  void beginWrite(Session session) throws SQLException {
    session.execute(
        "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '1s';"
            + (" SET LOCAL idle_in_transaction_session_timeout = '" + IDLE_SECONDS_MAX + "s';")
            + PLANS);
  }

  @Override
  void beginSnapshot(Session session) throws SQLException {
    session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;" + PLANS);
  }

  @Override
  void insert(Session session, Rows rows, String clause) throws SQLException {
    int[] columns = rows.filledColumns();
    StringJoiner sql =
        new StringJoiner(", ", rows.insertInto(columns) + "SELECT * FROM unnest(", ")" + clause);
    Object[] arrays = new Object[columns.length];
    for (int c = 0; c < columns.length; c++) {
      int column = columns[c];
      boolean text = rows.values.stream().anyMatch(row -> row[column] instanceof String);
      @Nullable Object[] values =
          text ? new String[rows.values.size()] : new Long[rows.values.size()];
      for (int r = 0; r < values.length; r++) {
        Object value = rows.values.get(r)[column];
        values[r] = value instanceof Integer small ? Long.valueOf(small) : value;
      }
      sql.add(text ? "CAST(? AS text[])" : "CAST(? AS int8[])");
      arrays[c] = session.connection().createArrayOf(text ? "text" : "int8", values);
    }
    session.update(sql.toString(), arrays);
  }

  @Override
  Session.Undo beginMigration(Session session) throws SQLException {
    session.execute(
        "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '60s';"
            + (" SELECT pg_advisory_xact_lock(" + MIGRATION_LOCK + ")"));
    return () -> {};
  }

  @Override
  List<String> start(Session session) throws SQLException {
    String encoding = session.one("SHOW server_encoding", row -> row.text(1));
    if (!"UTF8".equals(encoding) && !"SQL_ASCII".equals(encoding)) {
      throw DoorbusterException.invalid(
          "ledger", "has the encoding " + encoding + ", which cannot hold every user; use UTF8");
    }
    return session.list(
        "SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off'",
        row -> row.text(1) + " is off");
  }
}
