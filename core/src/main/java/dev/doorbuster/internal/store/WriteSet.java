package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Writes;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * All that one transaction changes in a campaign, as plain data.
 *
 * @param from the only place in the campaign's history at which it may be run
 * @param to the place that it leads to
 */
public record WriteSet(long campaignNo, CommitPosition from, CommitPosition to, Writes writes) {
  /** The id is random. It marks the first change, so that the commit can be recognised later. */
  public static WriteSet of(WorkingSet work, Snapshot after, Dialect dialect, long id) {
    Snapshot before = work.before();
    Writes writes = new Writes(dialect);
    ClaimWriter.write(writes, work, id);
    HoldTable.write(writes, work);
    WaitlistTable.write(writes, work);
    ChangeTable.insert(writes, work, id);
    UserTable.write(writes, work);
    CounterTable.write(writes, work);
    ItemTable.write(writes, work);
    if (after.version() != before.version()) {
      GrantRateTable.beat(writes, before, work.now());
    }
    CommitPosition to = before.position();
    if (!writes.isEmpty() || !after.sameRow(before)) {
      to = after.position().next(id, after.version(), after.phase());
      if (before.version() == 0) {
        to = to.born(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
      }
      CampaignTable.update(writes, before, after.with(to));
    }
    return new WriteSet(before.no(), before.position(), to, writes);
  }

  static @Nullable Long mark(WorkingSet work, long seq, long id) {
    return seq == work.before().version() + 1 ? id : null;
  }

  public long fromVersion() {
    return from.version();
  }

  public long toVersion() {
    return to.version();
  }
}
