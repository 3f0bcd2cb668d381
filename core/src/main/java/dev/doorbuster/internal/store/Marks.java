package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** The random ids that are stored with the first change of each transaction. */
public final class Marks {
  /** Every table whose rows take sequence numbers. */
  private static final List<String> TABLES = List.of("claim", "claim_change", "change");

  /** More changes than one transaction of format 1 can make. */
  private static final long FORMAT1_CHANGES_MAX = 16_384;

  private Marks() {}

  /** Tells whether the change of that number came from that transaction. */
  public static boolean has(Session session, long campaignNo, long seq, long id)
      throws SQLException {
    String query =
        TABLES.stream()
            .map(
                table ->
                    ("SELECT batch_id FROM doorbuster_" + table)
                        + (" WHERE campaign_no = " + campaignNo + " AND seq = " + seq))
            .collect(Collectors.joining(" UNION ALL "));
    return session.list(query, row -> row.number(1)).contains(id);
  }

  /** Finds the place of a campaign that a node of format 1 wrote last, from an earlier place. */
  static CommitPosition last(Session session, long campaignNo, CommitPosition stored, long version)
      throws SQLException {
    CommitPosition last = stored.marked(version, 0, 0);
    for (String table : TABLES) {
      long after =
          Math.max(Math.max(last.markSeq(), stored.version()), version - FORMAT1_CHANGES_MAX);
      CommitPosition found =
          session.one(
              ("SELECT seq, batch_id FROM doorbuster_" + table + session.dialect().using(null))
                  + (" WHERE " + session.dialect().campaign(campaignNo))
                  + (" AND seq > " + after + " AND seq <= " + version)
                  + " AND batch_id IS NOT NULL ORDER BY seq DESC LIMIT 1",
              row -> stored.marked(version, row.number(1), row.number(2)));
      last = found == null ? last : found;
    }
    return last;
  }
}
