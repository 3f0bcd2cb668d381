package dev.doorbuster.internal.store;

import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Which users have rows in a campaign: those named by a row of claims or of changes. Any other user
 * has no totals and no counters, so the ledger need not read for them, and the view may refuse
 * them.
 */
public final class UsersWithRows {
  private UsersWithRows() {}

  /** Returns the users of the rows that a transaction adds. */
  public static List<String> addedBy(WorkingSet work) {
    List<String> users = new ArrayList<>(work.made().size());
    work.made().forEach(row -> users.add(row.user()));
    work.changes().stream().map(Change::user).filter(user -> !user.isEmpty()).forEach(users::add);
    return users;
  }

  /** Reads the same from the ledger, for a range of sequence numbers. */
  public static List<String> addedBetween(Session session, long campaignNo, long after, long upTo)
      throws SQLException {
    Dialect dialect = session.dialect();
    String range =
        (dialect.using(null) + " WHERE " + dialect.campaign(campaignNo))
            + (" AND seq > " + after + " AND seq <= " + upTo);
    List<String> users = new ArrayList<>();
    for (String table : List.of("doorbuster_claim", "doorbuster_change")) {
      session.query("SELECT user_id FROM " + table + range, row -> users.add(row.text(1)));
    }
    users.removeIf(String::isEmpty);
    return users;
  }
}
