package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one transaction changes in a campaign, as plain data.
 *
 * @param id random; it marks the first change, so that a commit can be recognised later
 */
public record WriteSet(long campaignNo, long fromVersion, long toVersion, long id, Writes writes) {
  public static WriteSet of(WorkingSet work, Snapshot after, Dialect dialect, long id) {
    Snapshot before = work.before();
    Writes writes = new Writes(dialect);
    ClaimTable.insert(writes, work, id);
    ClaimTable.update(writes, work);
    ChangeTable.insert(writes, work, id);
    UserTable.write(writes, work);
    ItemTable.write(writes, work, after.version());
    if (after.version() != before.version()) {
      GrantRateTable.beat(writes, before, work.now());
    }
    if (!writes.isEmpty() || !after.sameRow(before)) {
      CampaignTable.update(writes, before, after);
    }
    return new WriteSet(before.no(), before.version(), after.version(), id, writes);
  }

  static @Nullable Long mark(WorkingSet work, long seq, long id) {
    return seq == work.before().version() + 1 ? id : null;
  }

  /**
   * Tells whether the ledger's change after {@code fromVersion} is this set's, and not another's.
   */
  public boolean isIn(Session session) throws SQLException {
    for (String table : List.of("claim", "claim_change", "change")) {
      long found =
          session.number(
              ("SELECT batch_id FROM doorbuster_" + table + " WHERE campaign_no = " + campaignNo)
                  + (" AND seq = " + (fromVersion + 1)));
      if (found == id) {
        return true;
      }
    }
    return false;
  }
}
