package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** What this node knows of one campaign's history. It outlives the campaign's view. */
final class SeenCommits {
  final String id;
  final long no;
  final long birth;

  /** The sets that this node sent, oldest first. They are guarded by the {@link CommitBuffer}. */
  final Deque<BufferedCommit> sets = new ArrayDeque<>();

  /**
   * The ledger is whole if it holds all these. Usually there is one; threads that look at the same
   * time each add theirs, since none can tell that the other's came from the same history.
   */
  private List<CommitPosition> positions = List.of();

  volatile long usedNanos;

  /** Whether all that this node has is in the ledger, while the campaign is being repaired. */
  volatile boolean handedIn;

  SeenCommits(String id, long no, long birth) {
    this.id = id;
    this.no = no;
    this.birth = birth;
  }

  synchronized List<CommitPosition> positions() {
    return positions;
  }

  /** Replaces places with one that is known to come after them. */
  synchronized void advance(List<CommitPosition> earlier, CommitPosition later) {
    List<CommitPosition> next = new ArrayList<>(positions.size() + 1);
    for (CommitPosition position : positions) {
      if (!earlier.contains(position) && !position.samePosition(later)) {
        next.add(position);
      }
    }
    next.add(later);
    positions = next;
  }
}
