package dev.doorbuster.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.access.LogAction;
import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.DoubtedCodes;
import dev.doorbuster.internal.model.Gaps;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.rules.campaign.Losses;
import dev.doorbuster.internal.sql.Failure;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.SqlErrors;
import dev.doorbuster.internal.store.CampaignTable;
import dev.doorbuster.internal.store.WriteSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One step in the repair of a campaign, once every node has reported. It is one transaction under
 * the campaign's lock, and leaves in the ledger all that the next needs, so any node can take it.
 */
final class Repair {
  private static final Logger LOG = LoggerFactory.getLogger(Repair.class);

  private final Recovery.Parts parts;
  private final CommitBuffer buffer;
  private final RollCall rollCall;
  private final SeenCommits commits;
  private final List<Runnable> afterCommit = new ArrayList<>();
  private @Nullable BufferedCommit sent;
  private long startedNanos;

  Repair(Recovery.Parts parts, RollCall rollCall, SeenCommits commits) {
    this.parts = parts;
    this.buffer = parts.buffer();
    this.rollCall = rollCall;
    this.commits = commits;
  }

  void step() throws SQLException {
    try {
      if (!buffer.inFlight(commits) && parts.attempts().commit(this::step) != null) {
        afterCommit.forEach(Runnable::run);
      }
    } finally {
      if (sent != null) {
        buffer.settle(sent);
      }
    }
  }

  private boolean step(Session session) throws SQLException {
    List<CommitPosition> seen = commits.positions();
    CampaignTable.Found found = CampaignTable.lock(session, commits.no);
    startedNanos = nanos();
    if (found != null) {
      rollCall.reached(found.server());
    }
    if (!rollCall.settled()) {
      return true;
    }
    if (found == null || found.head().position().birth() != commits.birth) {
      if (found != null || commits.abandoned || !parts.options().enabled()) {
        abandon(session);
      }
      return true;
    }
    CommitPosition position = found.head().position();
    List<CommitPosition> missing = HistoryCheck.missing(session, found.head(), seen);
    List<CommitPosition> outdated =
        missing.stream()
            .filter(one -> one.epoch() < position.epoch() || !parts.options().enabled())
            .toList();
    if (!outdated.isEmpty()) {
      setAside(session, found.head(), outdated);
    } else if (!position.recovering() && missing.isEmpty()) {
      afterCommit.add(() -> buffer.suspects().remove(commits));
    } else if (position.recovering()
        && (missing.isEmpty() || seen.equals(commits.handedIn))
        // Another node may have barred it under an alarm that this one has not yet seen.
        && NodeRoster.read(session, rollCall.shard()).alarm == 0) {
      advance(new DepositTable(session, commits.no), found);
    }
    return true;
  }

  /** Puts commits back. When there are no more, lifts the bar, with a gap if any may be missing. */
  private void advance(DepositTable table, CampaignTable.Found locked) throws SQLException {
    Session session = table.session();
    CommitPosition from = locked.head().position();
    Deposits deposits = new Deposits(table.list(from, from.epoch()));
    CommitPosition position = from;
    while (!commits.refused && deposits.after(position) != null) {
      if (!position.equals(from) && timeIsUp()) {
        countPutBack(from, position, locked.head());
        return;
      }
      position = putBack(table, requireNonNull(deposits.after(position)));
    }
    CampaignTable.Found found =
        position.equals(from) ? locked : requireNonNull(CampaignTable.lock(session, commits.no));
    CampaignTable.Head head = found.head();
    countPutBack(from, position, head);
    Bar bar = Bar.of(session, commits.no);
    if (head.phase().deleted()
        || (bar == Bar.REPAIR && head.version() > 0 && deposits.reachedBy(session, head))) {
      table.unbar(head.position().epoch());
      afterCommit.add(
          () -> LOG.info("Campaign {} is whole again, at version {}", commits.id, head.version()));
    } else {
      writeGap(table, found.complete(session, null), head, deposits, bar);
    }
  }

  private CommitPosition putBack(DepositTable table, Deposit set) throws SQLException {
    Session session = table.session();
    try {
      BufferedCommit.Contents.of(table.packed(set), session.dialect()).writes().run(session);
    } catch (SQLException | RuntimeException e) {
      if (!(e instanceof SQLException sql) || session.dialect().classify(sql) == Failure.REJECTED) {
        commits.refused = true;
        LOG.error(
            "The ledger refuses a lost commit of campaign {}: {}",
            commits.id,
            SqlErrors.describe(e));
      }
      throw e;
    }
    table.remove(set);
    return set.to();
  }

  private void countPutBack(CommitPosition from, CommitPosition to, CampaignTable.Head head) {
    long changes = between(from.version(), to.version(), head);
    if (changes > 0) {
      afterCommit.add(
          () -> {
            parts.meters().putBack(changes);
            parts.news().count(LogAction.COMMITS_PUT_BACK, commits.id, changes);
            rollCall.repaired(changes, 0);
          });
    }
  }

  private static long between(long from, long to, CampaignTable.Head head) {
    Gaps gaps = head.states().get(Gaps.NONE);
    return to - from - (gaps.skippedAfter(from) - gaps.skippedAfter(to));
  }

  /** Starts a new epoch. The deposits of the old one stay, for a person to reinstate. */
  private void writeGap(
      DepositTable table, TimedSnapshot locked, CampaignTable.Head head, Deposits deposits, Bar bar)
      throws SQLException {
    Session session = table.session();
    Snapshot before = locked.snapshot();
    String cause =
        switch (bar) {
          case RESTORED -> "the ledger was restored to change " + before.version();
          case GIVEN_UP -> "changes after " + before.version() + " may be missing";
          case NONE, REPAIR -> "changes after " + before.version() + " are missing";
        };
    // Before the commit: a line too many does less harm than none.
    LOG.error("Campaign {} is stopped for lost commits: {}", commits.id, cause);
    LostLog log = new LostLog(commits.id, before.version(), session.dialect());
    List<Deposit> kept = deposits.unheld(session, head);
    for (int i = kept.size() - 1; i >= 0; i--) {
      log.add(table.packed(kept.get(i)), kept.get(i).fromVersion());
    }
    long epoch = Math.max(before.position().epoch(), deposits.highestEpoch()) + 1;
    if (before.version() == 0) {
      CampaignTable.retire(session, before.no(), epoch);
    } else {
      Draft draft = new Draft(before, session.clock().now(locked.sentNanos(), locked.clock()));
      Losses.record(draft, deposits.highestVersion(), cause);
      draft.set(draft.state(DoubtedCodes.NONE).afterGap(draft.items(), bar == Bar.GIVEN_UP));
      Diff diff = Features.finish(draft);
      WriteSet set =
          WriteSet.of(
              diff,
              before.position().inEpoch(epoch),
              session.dialect(),
              ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
      set.writes().run(session);
      BufferedCommit gap = buffer.sending(set, diff);
      sent = gap;
      afterCommit.add(() -> buffer.committed(gap));
    }
    table.unbar(epoch);
    long known = Math.max(0, deposits.highestVersion() - before.version());
    afterCommit.add(
        () -> {
          commits.refused = false;
          countLost(known);
          rollCall.repaired(0, 1);
        });
  }

  /** The ledger has gone on without these positions. What led to them is kept for a person. */
  private void setAside(Session session, CampaignTable.Head head, List<CommitPosition> outdated)
      throws SQLException {
    List<BufferedCommit> gone =
        HistoryCheck.unheld(
            session,
            head,
            buffer.sets(commits).stream()
                .filter(set -> set.to.epoch() < head.position().epoch())
                .toList());
    DepositTable.Batch batch = new DepositTable.Batch(session, List.of());
    batch.skipThoseOf(List.of(commits.no));
    List<BufferedCommit> added = new ArrayList<>();
    for (BufferedCommit set : gone) {
      if (set.acknowledged() && !batch.full() && batch.add(commits.no, set)) {
        added.add(set);
      }
    }
    boolean more = batch.full();
    batch.write();
    afterCommit.add(() -> log(added, gone.isEmpty() ? 0 : gone.get(0).from.version()));
    if (!more) {
      afterCommit.add(
          () -> {
            LOG.warn(
                "Campaign {} has gone on without changes that this node saw, up to {}",
                commits.id,
                highest(outdated));
            parts.discardView().accept(commits.id);
            buffer.drop(commits, gone);
            commits.advance(outdated, head.position());
          });
    }
  }

  /** Forgets a campaign whose creation cannot be put back. One that took its id gets a gap. */
  private void abandon(Session session) throws SQLException {
    CampaignTable.Found heir = CampaignTable.find(session, commits.id, null);
    if (heir != null
        && !heir.head().phase().deleted()
        && !commits.beforeRestore
        && parts.options().enabled()) {
      Bar.GIVEN_UP.put(session, heir.head().no());
    }
    afterCommit.add(
        () -> {
          LOG.error(
              "The database has lost commits: campaign {} is gone, with changes 1 to {}",
              commits.id,
              highest(commits.positions()));
          log(buffer.sets(commits).stream().filter(BufferedCommit::acknowledged).toList(), 0);
          parts.discardView().accept(commits.id);
          buffer.drop(commits);
        });
  }

  private void log(List<BufferedCommit> sets, long intactVersion) {
    LostLog log = new LostLog(commits.id, intactVersion, parts.database().dialect());
    long changes = 0;
    for (int i = sets.size() - 1; i >= 0; i--) {
      BufferedCommit set = sets.get(i);
      log.add(set.packed(), set.from.version());
      changes += set.to.epoch() == set.from.epoch() ? set.to.version() - set.from.version() : 0;
    }
    if (changes > 0) {
      countLost(changes);
    }
  }

  private void countLost(long changes) {
    parts.meters().lost(changes);
    parts.news().count(LogAction.COMMITS_LOST, commits.id, changes);
  }

  private static long highest(List<CommitPosition> positions) {
    return positions.stream().mapToLong(CommitPosition::version).max().orElse(0);
  }

  private boolean timeIsUp() {
    return nanos() - startedNanos > HandIn.STEP_NANOS;
  }

  private long nanos() {
    return parts.database().ticker().nanos();
  }
}
