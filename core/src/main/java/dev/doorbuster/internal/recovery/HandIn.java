package dev.doorbuster.internal.recovery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.CampaignTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Compares all that this node remembers of a shard with the ledger, and deposits what that lacks.
 */
record HandIn(Database database, CommitBuffer buffer, int shard) {
  /** The other nodes wait a second for a campaign's lock. */
  static final long STEP_NANOS = MILLISECONDS.toNanos(300);

  private static final int PAGE_CAMPAIGNS = 200;

  /**
   * A campaign of which the ledger may lack something.
   *
   * @param head null if its creation was lost
   * @param missing the positions that this node has seen, and the ledger has not
   */
  private record Lack(
      SeenCommits commits,
      CampaignTable.@Nullable Head head,
      List<CommitPosition> seen,
      List<CommitPosition> missing) {}

  /** Tells whether the ledger lacks something that this node has seen and not handed in. */
  boolean findsLoss(Session session) throws SQLException {
    return lacks(session).stream().anyMatch(lack -> !lack.missing.isEmpty());
  }

  /**
   * Bars campaigns and deposits their commits for as long as a step lasts, with a few statements
   * for each page.
   *
   * @return whether that was all
   */
  boolean deposit(Session session, List<Runnable> afterCommit) throws SQLException {
    List<Lack> lacks = lacks(session);
    long started = database.ticker().nanos();
    BooleanSupplier timeIsUp = () -> database.ticker().nanos() - started > STEP_NANOS;
    for (int from = 0; from < lacks.size(); from += PAGE_CAMPAIGNS) {
      List<Lack> page = lacks.subList(from, Math.min(lacks.size(), from + PAGE_CAMPAIGNS));
      if ((from > 0 && timeIsUp.getAsBoolean()) || !deposit(session, page, afterCommit)) {
        return false;
      }
    }
    return true;
  }

  private boolean deposit(Session session, List<Lack> page, List<Runnable> afterCommit)
      throws SQLException {
    DepositTable.Batch batch =
        new DepositTable.Batch(session, page.stream().map(lack -> lack.commits.no).toList());
    for (Lack lack : page) {
      SeenCommits commits = lack.commits;
      CampaignTable.Head head = lack.head;
      if (head == null && !CampaignTable.reserve(session, commits.no, commits.id, commits.birth)) {
        commits.abandoned = true;
        continue;
      }
      lack.missing.forEach(position -> batch.add(commits.no, position));
      List<BufferedCommit> sets = buffer.sets(commits);
      for (BufferedCommit set : head == null ? sets : HistoryCheck.unheld(session, head, sets)) {
        if (batch.full()) {
          batch.write();
          return false;
        }
        if (head == null || set.from.epoch() >= head.position().epoch()) {
          batch.add(commits.no, set);
        }
      }
      afterCommit.add(() -> commits.handedIn = lack.seen);
      buffer.suspects().add(commits);
    }
    batch.write();
    return true;
  }

  /** Makes a suspect of every campaign that is not whole. In order, so that nodes lock alike. */
  private List<Lack> lacks(Session session) throws SQLException {
    // Taken before the query, which must then show them all.
    Map<SeenCommits, List<CommitPosition>> seen = new HashMap<>();
    campaigns().forEach(commits -> seen.put(commits, commits.positions()));
    session.enter(shard);
    Map<Long, CampaignTable.Head> heads = new HashMap<>();
    CampaignTable.heads(session, seen.keySet().stream().map(commits -> commits.no).toList())
        .forEach(head -> heads.put(head.no(), head));
    List<Lack> lacks = new ArrayList<>();
    for (Map.Entry<SeenCommits, List<CommitPosition>> entry : seen.entrySet()) {
      Lack lack = lack(session, entry.getKey(), heads.get(entry.getKey().no), entry.getValue());
      if (lack != null) {
        lacks.add(lack);
      }
    }
    lacks.sort(Comparator.comparingLong(lack -> lack.commits.no));
    return lacks;
  }

  private @Nullable Lack lack(
      Session session,
      SeenCommits commits,
      CampaignTable.@Nullable Head head,
      List<CommitPosition> seen)
      throws SQLException {
    if (head == null || head.position().birth() != commits.birth) {
      buffer.suspects().add(commits);
      commits.abandoned |= head != null || commits.beforeRestore || seen.isEmpty();
      return commits.abandoned ? null : new Lack(commits, null, seen, seen);
    }
    CommitPosition found = head.position();
    if (found.recovering() && seen.equals(commits.handedIn)) {
      return null;
    }
    List<CommitPosition> missing = HistoryCheck.missing(session, head, seen);
    if (missing.isEmpty() && !found.recovering()) {
      commits.advance(seen, found);
    } else {
      buffer.suspects().add(commits);
    }
    // What is older than the campaign's last gap is no longer put back.
    missing.removeIf(position -> position.epoch() < found.epoch());
    return missing.isEmpty() && !buffer.inDoubt(commits)
        ? null
        : new Lack(commits, head, seen, missing);
  }

  List<SeenCommits> campaigns() {
    return buffer.campaigns().stream()
        .filter(commits -> database.shards().of(commits.no) == shard)
        .toList();
  }
}
