package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Shards;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.Marks;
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
            || Marks.has(session, no, position.markSeq(), position.markId()));
  }

  static boolean holds(Session session, Snapshot found, CommitPosition position)
      throws SQLException {
    return holds(session, found.no(), found.phase(), found.position(), position);
  }

  /**
   * Runs a query for a campaign, and returns what it found only if nothing is missing from it.
   *
   * @param base the snapshot that the query starts from, which is checked too
   */
  @Nullable TimedSnapshot check(Session session, String id, @Nullable Snapshot base, Query query)
      throws SQLException {
    // All these were committed before the query is sent, so it must show them.
    SeenCommits known = base == null ? buffer.find(id) : buffer.commits(base);
    List<CommitPosition> positions = new ArrayList<>(known == null ? List.of() : known.positions());
    if (known != null && base != null && !positions.contains(base.position())) {
      if (base.position().birth() != known.birth) {
        throw new RecoveryPending();
      }
      positions.add(base.position());
    }
    TimedSnapshot seen;
    try {
      seen = query.run();
    } catch (IndexOutOfBoundsException | NullPointerException e) {
      // Items from two histories need not fit together.
      suspect(known, base);
      throw e;
    }
    if (seen == null && known == null) {
      return null;
    }
    Snapshot found = seen == null ? null : seen.snapshot();
    if (seen == null || found == null || !holdsAll(session, found, positions)) {
      suspect(known, base);
      throw new RecoveryPending();
    }
    SeenCommits commits = buffer.commits(found);
    if (commits.birth != found.position().birth() || found.position().recovering()) {
      buffer.suspects().add(commits);
      throw new RecoveryPending();
    }
    commits.advance(positions, found.position());
    return seen;
  }

  /** Reads one campaign; null if there is none. */
  interface Query {
    @Nullable TimedSnapshot run() throws SQLException;
  }

  private static boolean holdsAll(Session session, Snapshot found, List<CommitPosition> positions)
      throws SQLException {
    for (CommitPosition position : positions) {
      if (!holds(session, found, position)) {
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
    CommitPosition found =
        head.byFormat1() ? head.position().marked(head.version(), 0, 0) : head.position();
    if (found.recovering() || found.birth() != commits.birth) {
      return false;
    }
    for (CommitPosition position : positions) {
      if (!holds(session, head.no(), head.phase(), found, position)) {
        return false;
      }
    }
    if (!head.byFormat1()) {
      commits.advance(positions, found);
    }
    return true;
  }
}
