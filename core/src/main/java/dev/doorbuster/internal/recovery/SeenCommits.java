package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  /** When this node last sent a set, if ever. */
  @Nullable Long wroteNanos;

  // The rest belongs to recovery's round.

  /** The positions that were handed in for the present repair, with the sets that led to them. */
  @Nullable List<CommitPosition> handedIn;

  /** Whether it was known before a restore, which has the last word on whether it exists. */
  boolean beforeRestore;

  /** Whether its creation was lost, and cannot be put back. */
  boolean abandoned;

  /** Whether the ledger has refused one of its sets. */
  boolean refused;

  SeenCommits(String id, long no, long birth) {
    this.id = id;
    this.no = no;
    this.birth = birth;
  }

  synchronized List<CommitPosition> positions() {
    return positions;
  }

  /** Replaces positions with one that is known to come after them. */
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
