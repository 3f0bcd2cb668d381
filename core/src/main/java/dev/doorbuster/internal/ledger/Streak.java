package dev.doorbuster.internal.ledger;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.DraftReader;
import dev.doorbuster.internal.store.RecentHolds;
import dev.doorbuster.internal.store.WaitlistHeads;
import org.jspecify.annotations.Nullable;

/** This node's commits to a campaign since anybody else's. It belongs to the serving worker. */
final class Streak {
  /** Nodes that share a campaign's traffic seldom commit this many times running. */
  private static final int LIKELY_TO_LAST = 8;

  private @Nullable CommitPosition position;
  private final RecentHolds.Slots slots;
  private RecentHolds holds;
  private WaitlistHeads heads = new WaitlistHeads();
  private int writes;

  Streak(RecentHolds.Slots slots) {
    this.slots = slots;
    this.holds = new RecentHolds(slots);
  }

  /**
   * Tells whether the campaign is likely to be where this node left it, and to be written again.
   */
  boolean likelyToGoOn(CommitPosition known) {
    return writes >= LIKELY_TO_LAST && known.equals(position);
  }

  /** Notes that it was expected to go on, and may not have. */
  void doubt() {
    writes = 0;
  }

  /** Starts a draft, with what is remembered of the campaign and still holds at its position. */
  DraftReader reader(Session session, TimedSnapshot seen, boolean reloadAll) {
    CommitPosition found = seen.snapshot().position();
    if (reloadAll) {
      heads = new WaitlistHeads();
    }
    if (reloadAll || !found.equals(position)) {
      position = found;
      holds = new RecentHolds(slots);
      writes = 0;
    }
    return new DraftReader(session, seen, holds, heads);
  }

  void committed(Diff diff, CommitPosition to) {
    holds.keep(diff);
    writes = to.equals(position) ? 0 : Math.min(LIKELY_TO_LAST, writes + 1);
    position = to;
  }
}
