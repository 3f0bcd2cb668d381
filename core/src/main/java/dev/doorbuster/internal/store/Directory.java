package dev.doorbuster.internal.store;

import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Shards;
import java.sql.SQLException;
import java.util.List;

/**
 * Each campaign's number, in a ledger on several servers. An entry is committed before its campaign
 * and never removed, so one without a campaign means only that the id is not taken yet.
 */
final class Directory {
  private Directory() {}

  /** Returns the number that an id has been given, or 0. */
  static long find(Session session, String id) throws SQLException {
    long no = listed(session, id);
    return no != 0 ? no : unlisted(session, id);
  }

  /** Returns an id's number, which is given out if it has none. The caller commits. */
  static long reserve(Session session, String id) throws SQLException {
    session.number("SELECT id FROM doorbuster_meta" + session.dialect().forUpdate());
    long no = listed(session, id);
    if (no != 0) {
      return no;
    }
    no = unlisted(session, id);
    if (no == 0) {
      no = next(session);
    }
    session.update("INSERT INTO doorbuster_directory (id, number) VALUES (?, ?)", id, no);
    return no;
  }

  /** Drops an entry whose number turned out to be another campaign's. */
  static void release(Session session, String id) throws SQLException {
    session.update("DELETE FROM doorbuster_directory WHERE id = ?", id);
  }

  private static long listed(Session session, String id) throws SQLException {
    return session.number("SELECT number FROM doorbuster_directory WHERE id = ?", id);
  }

  /** A failover of the directory's server can lose an entry, while the campaign lives on. */
  private static long unlisted(Session session, String id) throws SQLException {
    List<Long> found =
        session.listReachable(
            "SELECT campaign_no FROM doorbuster_campaign WHERE id = ?", Row::number, id);
    return found.isEmpty() ? 0 : found.get(0);
  }

  private static long next(Session session) throws SQLException {
    long no = session.number("SELECT MAX(number) FROM doorbuster_directory");
    for (long used :
        session.listReachable("SELECT MAX(campaign_no) FROM doorbuster_campaign", Row::number)) {
      no = Math.max(no, used);
    }
    // A new campaign goes to a shard that is up.
    long last = no + Shards.COUNT_MAX;
    do {
      no++;
    } while (!session.reachable(no) && no < last);
    return no;
  }
}
