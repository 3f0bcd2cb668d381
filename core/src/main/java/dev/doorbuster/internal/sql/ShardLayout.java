package dev.doorbuster.internal.sql;

import dev.doorbuster.DoorbusterException;
import java.sql.SQLException;
import java.util.List;

/**
 * Finds out where ShardingSphere sends each table's statements. Its commit is not atomic across
 * servers, so a campaign whose tables are apart would be left half written.
 */
final class ShardLayout {
  /** An aggregate gives one row even for an empty table, from the server that ran the query. */
  private static final String PLACE =
      "SELECT CONCAT_WS(':', @@hostname, @@port, DATABASE()), COUNT(*) FROM ";

  private static final int NUMBERS_MIN = 8;

  private ShardLayout() {}

  static void check(Session session) throws SQLException {
    Dialect dialect = session.dialect();
    int shards = dialect.shards();
    List<String> ofCampaigns = Migrations.tables(true);
    String home = place(session, dialect.onShard(Shards.HOME), "doorbuster_meta", "");
    for (int no = 1; no <= Math.max(NUMBERS_MIN, shards + 1); no++) {
      // A number that no campaign is likely to have, so that nothing is counted.
      String rows = " WHERE campaign_no = " + (1_000_000L * shards + no);
      String expected =
          dialect.spread()
              ? place(session, dialect.onShard(no % shards), "doorbuster_campaign", rows)
              : home;
      for (String table : ofCampaigns) {
        requireAt(expected, place(session, "", table, rows), table);
      }
    }
    for (String table : Migrations.tables(false)) {
      requireAt(home, place(session, "", table, " WHERE 1 = 0"), table);
    }
    for (int shard = 0; shard < shards && dialect.spread(); shard++) {
      long stray =
          session.number(
              dialect.onShard(shard)
                  + "SELECT MIN(campaign_no) FROM doorbuster_campaign WHERE MOD(campaign_no, "
                  + (shards + ") <> " + shard));
      if (stray != 0) {
        throw DoorbusterException.invalid(
            "ledger",
            "has campaign number %s in doorbuster_campaign on %s, which is not its shard among %s:"
                + " finish moving the rows, or put the number of shards back",
            stray,
            ShardingSphere.dataSource(shard),
            shards);
      }
    }
  }

  private static String place(Session session, String hint, String table, String rows)
      throws SQLException {
    try {
      return session.list(hint + PLACE + table + rows, Row::text).get(0);
    } catch (SQLException | RuntimeException e) {
      if (e instanceof SQLException && SqlErrors.brokenConnection(e)) {
        throw e;
      }
      throw misplaced(table, "cannot be reached (" + SqlErrors.describe(e) + ")");
    }
  }

  private static void requireAt(String expected, String found, String table) {
    if (!expected.equals(found)) {
      throw misplaced(table, "is on " + found + " for rows that belong on " + expected);
    }
  }

  private static DoorbusterException misplaced(String table, String how) {
    return DoorbusterException.invalid(
        "ledger",
        "table %s %s: use the rules that `doorbuster schema --dialect shardingsphere` prints",
        table,
        how);
  }
}
