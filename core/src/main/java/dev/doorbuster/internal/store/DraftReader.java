package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.HoldGrace;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Loaded;
import dev.doorbuster.internal.rules.LoadedRows;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;

/** Starts a draft, and loads what its commands and its due work declare. */
public final class DraftReader {
  private final Session session;
  private final RecentHolds holds;
  private final WaitlistHeads heads;
  private final LoadedRows loaded = new LoadedRows();
  private final Draft draft;

  public DraftReader(Session session, TimedSnapshot seen, RecentHolds holds, WaitlistHeads heads) {
    this.heads = heads;
    this.session = session;
    this.holds = holds;
    this.draft = new Draft(seen.snapshot(), seen.clock(), loaded);
    draft.ownClock(session.clock().ownLatest());
    long until = session.clock().holdsStandUntil();
    if (draft.now() < until && seen.snapshot().expiryDueAt() <= draft.now()) {
      draft.set(new HoldGrace(until));
    }
  }

  public DraftReader(Session session, TimedSnapshot seen) {
    this(session, seen, RecentHolds.NONE, new WaitlistHeads());
  }

  public Draft draft() {
    return draft;
  }

  /** Tells whether reading these needs would take no query. */
  public boolean hasInMemory(Needs needs) {
    return needs.users().isEmpty()
        && needs.rows().stream().allMatch(holds::sole)
        && holds.hasWithBaskets(draft.before(), needs.rows())
        && needs.lookups().isEmpty()
        && !needs.hasSecondRound()
        && holds.hasWithBaskets(draft.before(), needs.holds());
  }

  public void read(Needs needs) throws SQLException {
    needs.newcomers().forEach(user -> loaded.put(user, Loaded.User.NEW));
    Reading reading = new Reading(session, draft, needs, loaded, holds, heads);
    for (Tables.Reader table : Tables.READERS) {
      table.read(reading);
    }
    if (!needs.lookups().isEmpty()) {
      throw new IllegalStateException(
          "no table reads " + needs.lookups().iterator().next().getClass());
    }
    needs.absent().forEach(lookup -> loaded.put(lookup, null));
    if (needs.hasSecondRound()) {
      read(needs.secondRound());
    }
  }
}
