package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Shards;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.events.EventIndex;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks that the ledger still holds all that this node has seen, and suspects it otherwise. */
final class HistoryCheck {
  private final CommitBuffer buffer;

  HistoryCheck(CommitBuffer buffer) {
    this.buffer = buffer;
  }

  /** Tells whether a campaign's history, as it was found, passes through a place. */
  static boolean holds(
      Session session, long no, Phase phase, CommitPosition found, CommitPosition position)
      throws SQLException {
    if (position.birth() != found.birth()) {
      return false;
    }
    if (phase.deleted() || position.samePosition(found)) {
      return true;
    }
    return position.version() <= found.version()
        && (position.markSeq() == 0
            || (position.markSeq() == found.markSeq() && position.markId() == found.markId())
            || EventIndex.hasMark(session, no, position.markSeq(), position.markId()));
  }

  static boolean holds(Session session, Snapshot found, CommitPosition position)
      throws SQLException {
    return holds(session, found.no(), found.phase(), found.position(), position);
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
    if (found == null || !holdsAll(session, found.head(), positions)) {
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

  private static boolean holdsAll(
      Session session, CampaignTable.Head head, List<CommitPosition> positions)
      throws SQLException {
    for (CommitPosition position : positions) {
      if (!holds(session, head.no(), head.phase(), head.position(), position)) {
        return false;
      }
    }
    return true;
  }

  private void suspect(@Nullable SeenCommits commits, @Nullable Snapshot base) {
    if (commits != null) {
      if (base != null) {
        commits.advance(List.of(), base.position());
      }
      buffer.suspects().add(commits);
    }
  }

  /**
   * Returns the work of checking a shard's trails. It tells whether each campaign is whole, or is
   * barred and has all that this node can give it.
   */
  Database.Work<Boolean> sweep(Shards shards, int shard) {
    Map<SeenCommits, List<CommitPosition>> seen = new HashMap<>();
    buffer.campaigns().stream()
        .filter(commits -> shards.of(commits.no) == shard)
        .forEach(commits -> seen.put(commits, commits.positions()));
    return session -> {
      session.enter(shard);
      Map<Long, CampaignTable.Head> heads = new HashMap<>();
      CampaignTable.heads(session, seen.keySet().stream().map(commits -> commits.no).toList())
          .forEach(head -> heads.put(head.no(), head));
      boolean done = true;
      for (Map.Entry<SeenCommits, List<CommitPosition>> entry : seen.entrySet()) {
        SeenCommits commits = entry.getKey();
        CampaignTable.Head head = heads.get(commits.no);
        if (head == null || !whole(session, commits, head, entry.getValue())) {
          buffer.suspects().add(commits);
          done &= head != null && head.position().recovering() && commits.handedIn;
        }
      }
      return done;
    };
  }

  private static boolean whole(
      Session session, SeenCommits commits, CampaignTable.Head head, List<CommitPosition> positions)
      throws SQLException {
    CommitPosition found = head.position();
    if (found.recovering()
        || found.birth() != commits.birth
        || !holdsAll(session, head, positions)) {
      return false;
    }
    commits.advance(positions, found);
    return true;
  }
}
