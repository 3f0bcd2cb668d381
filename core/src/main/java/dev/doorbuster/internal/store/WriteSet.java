package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes what the rules changed in a work. */
public final class WriteSet {
  private WriteSet() {}

  /** Returns whether there was anything to write. The batch's id marks its first change. */
  public static boolean write(Session session, WorkingSet work, Snapshot after, long batchId)
      throws SQLException {
    Snapshot before = work.before();
    if (after.version() != before.version()) {
      ClaimTable.insert(session, work, batchId);
      ClaimTable.update(session, work);
      ChangeTable.insert(session, work, batchId);
      UserTable.write(session, work);
      ItemTable.write(session, work, after.version());
      GrantRateTable.beat(session, before, work.now());
    } else if (after.nextExpiry() == before.nextExpiry()) {
      return false;
    }
    CampaignTable.update(session, before, after);
    session.flush();
    return true;
  }

  static @Nullable Long mark(WorkingSet work, long seq, long batchId) {
    return seq == work.before().version() + 1 ? batchId : null;
  }

  /** Tells whether the change after a snapshot is this batch's, and not another node's. */
  public static boolean marked(Session session, Snapshot before, long batchId) throws SQLException {
    for (String table : List.of("claim", "claim_change", "change")) {
      long found =
          session.number(
              ("SELECT batch_id FROM doorbuster_" + table + " WHERE campaign_no = " + before.no())
                  + (" AND seq = " + (before.version() + 1)));
      if (found == batchId) {
        return true;
      }
    }
    return false;
  }
}
