package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.List;

/** Declares that the ledger is meant to be as it is, so that no node puts anything back. */
public final class Restoration {
  private static final int PAGE_CAMPAIGNS = 500;

  private Restoration() {}

  /** Starts a new epoch in every campaign. It can be repeated. */
  public static void declare(Database database) {
    for (long after = -1; after != Long.MAX_VALUE; ) {
      long from = after;
      after = database.writeIdempotently(session -> page(session, from));
    }
    for (int each = 0; each < database.dialect().shards(); each++) {
      int shard = each;
      database.writeIdempotently(session -> clearRoll(session, shard));
    }
  }

  /** Nobody is to wait for the nodes that ran when the backup was made. */
  private static NodeRoster clearRoll(Session session, int shard) throws SQLException {
    NodeRoster roster = NodeRoster.lock(session, shard);
    roster.nodes.clear();
    roster.servers.remove(roster.home);
    roster.servers.add(roster.server);
    roster.home = roster.server;
    roster.write(session);
    return roster;
  }

  private static long page(Session session, long after) throws SQLException {
    List<Long> numbers =
        session.list(
            "SELECT campaign_no FROM doorbuster_campaign WHERE campaign_no > ? ORDER BY campaign_no LIMIT "
                + PAGE_CAMPAIGNS,
            Row::number,
            after);
    if (numbers.isEmpty()) {
      return Long.MAX_VALUE;
    }
    long last = numbers.get(numbers.size() - 1);
    String page = " WHERE campaign_no > " + after + " AND campaign_no <= " + last;
    // The time outbids the epoch of an earlier restore from the same backup, which a count would
    // not.
    long now = session.now();
    session.update(
        ("UPDATE doorbuster_campaign SET recovery = 0, epoch = CASE WHEN epoch < " + now)
            + (" THEN " + now + " ELSE epoch + 1 END" + page));
    session.update("DELETE FROM doorbuster_deposit" + page);
    return last;
  }
}
