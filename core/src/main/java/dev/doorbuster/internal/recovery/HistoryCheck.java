package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.events.EventIndex;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that the ledger still holds all that this node has seen, and suspects it otherwise. */
final class HistoryCheck {
  private final CommitBuffer buffer;

  HistoryCheck(CommitBuffer buffer) {
    this.buffer = buffer;
  }

  /** Tells whether a campaign's history, as it was found, passes through a position. */
  static boolean holds(Session session, CampaignTable.Head head, CommitPosition position)
      throws SQLException {
    CommitPosition found = head.position();
    if (position.birth() != found.birth()) {
      return false;
    }
    // A deleted campaign's marks are erased with it.
    if ((head.phase().deleted() && found.version() > 0) || position.samePosition(found)) {
      return true;
    }
    return position.version() <= found.version()
        && (position.markSeq() == 0
            || (position.markSeq() == found.markSeq() && position.markId() == found.markId())
            || EventIndex.hasMark(session, head.no(), position.markSeq(), position.markId()));
  }

  static List<CommitPosition> missing(
      Session session, CampaignTable.Head head, List<CommitPosition> positions)
      throws SQLException {
    List<CommitPosition> missing = new ArrayList<>();
    for (CommitPosition position : positions) {
      if (!holds(session, head, position)) {
        missing.add(position);
      }
    }
    return missing;
  }

  /** Returns the sets after the last that the ledger holds. The acknowledged ones form a chain. */
  static List<BufferedCommit> unheld(
      Session session, CampaignTable.Head head, List<BufferedCommit> sets) throws SQLException {
    List<BufferedCommit> chain = sets.stream().filter(BufferedCommit::acknowledged).toList();
    int low = 0;
    for (int high = chain.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (holds(session, head, chain.get(middle).to)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return sets.subList(low == 0 ? 0 : sets.indexOf(chain.get(low - 1)) + 1, sets.size());
  }

  /**
   * Runs a query for a campaign, and returns what it found only if nothing is missing from it.
   *
   * @param base a snapshot that the caller will build on, which is checked too
   */
  CampaignTable.@Nullable Found check(
      Session session, String id, @Nullable Snapshot base, Query query) throws SQLException {
    // All these were committed before the query is sent, so it must show them.
    SeenCommits known = base == null ? buffer.find(id) : buffer.commits(base);
    List<CommitPosition> positions = new ArrayList<>(known == null ? List.of() : known.positions());
    if (known != null && base != null && !positions.contains(base.position())) {
      if (base.position().birth() != known.birth) {
        throw new RecoveryPending();
      }
      positions.add(base.position());
    }
    CampaignTable.Found found = query.run();
    if (found == null && known == null) {
      return null;
    }
    if (found == null || !missing(session, found.head(), positions).isEmpty()) {
      suspect(known, base);
      throw new RecoveryPending();
    }
    CommitPosition position = found.head().position();
    SeenCommits commits = buffer.commits(id, found.head().no(), position.birth());
    if (commits.birth != position.birth() || position.recovering()) {
      buffer.suspects().add(commits);
      throw new RecoveryPending();
    }
    commits.advance(positions, position);
    return found;
  }

  /** Reads one campaign's row; null if there is none. */
  interface Query {
    CampaignTable.@Nullable Found run() throws SQLException;
  }

  private void suspect(@Nullable SeenCommits commits, @Nullable Snapshot base) {
    if (commits != null) {
      if (base != null) {
        commits.advance(List.of(), base.position());
      }
      buffer.suspects().add(commits);
    }
  }
}
