package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Writes;
import java.util.concurrent.ThreadLocalRandom;

/**
 * All that one transaction changes in a campaign, as plain data.
 *
 * @param from the only position in the campaign's history at which it may be run
 * @param to the position that it leads to
 */
public record WriteSet(long campaignNo, CommitPosition from, CommitPosition to, Writes writes) {

  /** The id is random. It marks the first change, so that the commit can be recognised later. */
  public static WriteSet of(Diff diff, Dialect dialect, long id) {
    return of(diff, diff.before().position(), dialect, id);
  }

  /** The same, for a commit that goes on from a changed position, such as one in a new epoch. */
  public static WriteSet of(Diff diff, CommitPosition base, Dialect dialect, long id) {
    Snapshot before = diff.before();
    Snapshot after = diff.after();
    Writes writes = new Writes(dialect);
    Tables.WRITERS.forEach(table -> table.write(writes, diff, id));
    CommitPosition to = before.position();
    if (!writes.isEmpty() || !after.sameRow(before)) {
      to = base.next(id, diff.firstSeq(), after.version());
      if (before.version() == 0) {
        to = to.born(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
      }
      CampaignTable.update(writes, before, after.with(to));
    }
    return new WriteSet(before.no(), before.position(), to, writes);
  }

  public long fromVersion() {
    return from.version();
  }

  public long toVersion() {
    return to.version();
  }
}
