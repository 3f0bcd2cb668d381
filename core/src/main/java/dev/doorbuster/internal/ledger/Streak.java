package dev.doorbuster.internal.ledger;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.store.RecentHolds;
import org.jspecify.annotations.Nullable;

/** This node's commits to a campaign since anybody else's. It belongs to the serving worker. */
final class Streak {
  /** Nodes that share a campaign's traffic seldom commit this many times running. */
  private static final int LIKELY_TO_LAST = 8;

  private @Nullable CommitPosition place;
  private RecentHolds holds = new RecentHolds();
  private int writes;

  /**
   * Tells whether the campaign is likely to be where this node left it, and to be written again.
   */
  boolean likelyToGoOn(CommitPosition known) {
    return writes >= LIKELY_TO_LAST && known.equals(place);
  }

  /** Notes that it was expected to go on, and may not have. */
  void doubt() {
    writes = 0;
  }

  /** Returns the holds that are known at a place. */
  RecentHolds reach(CommitPosition found, boolean reloadAll) {
    if (reloadAll || !found.equals(place)) {
      place = found;
      holds = new RecentHolds();
      writes = 0;
    }
    return holds;
  }

  void committed(WorkingSet work, CommitPosition to) {
    holds.keep(work);
    writes = to.equals(place) ? 0 : Math.min(LIKELY_TO_LAST, writes + 1);
    place = to;
  }
}
