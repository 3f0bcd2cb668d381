package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.WriteSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A step in giving a repair up. Receivers of events may have seen the missing numbers, so those are
 * filled, and only then is the pause written. Each step starts a new epoch, in which no deposit
 * counts but that of the gap.
 *
 * @param filled how many numbers the step has filled
 */
record GiveUpStep(WriteSet set, Diff diff, long filled) {
  private static final Logger LOG = LoggerFactory.getLogger(Repair.class);
  private static final int FILL_MAX = 5000;

  static GiveUpStep step(DepositTable table, TimedSnapshot locked, Deposits deposits)
      throws SQLException {
    Session session = table.session();
    Snapshot before = locked.snapshot();
    Deposit gap = deposits.gap();
    long highest = deposits.highestVersion();
    long intact = gap == null ? before.version() : gap.fromVersion();
    String reason =
        highest > intact
            ? "lost commits: changes " + (intact + 1) + " to " + highest + " are missing"
            : "lost commits: changes up to " + highest + " were overwritten";
    if (gap == null) {
      // Before the commit: a line too many does less harm than none.
      LOG.error(
          "Campaign {} is stopped for {}. The claims that the nodes remember follow",
          before.id(),
          reason);
    }
    log(table, before, deposits.committed());

    Draft draft = new Draft(before, session.clock().now(locked.sentNanos(), locked.clock()));
    long filled = Math.max(0, Math.min(FILL_MAX, highest - before.version()));
    if (before.phase() == Phase.ENDED) {
      // There is no pause to write, and the new epoch needs a change to carry it.
      filled = Math.max(1, filled);
    }
    boolean last = before.version() + filled >= highest;
    for (int i = 0; i < filled; i++) {
      draft.journal().record(new Change.Lost(), Journal.BY_SYSTEM);
    }
    if (last) {
      Lifecycle.stop(draft, reason);
    }
    long epoch = Math.max(before.position().epoch(), deposits.highestEpoch()) + 1;
    Diff diff = Features.finish(draft);
    WriteSet set =
        WriteSet.of(
            diff,
            before.position().stoppedIn(epoch),
            session.dialect(),
            ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
    set.writes().run(session);
    if (last) {
      table.unbar(epoch);
    } else {
      table.add(Deposit.gap(set.to(), intact, highest));
    }
    return new GiveUpStep(set, diff, filled);
  }

  private static void log(DepositTable table, Snapshot campaign, List<Deposit> sets)
      throws SQLException {
    long intact = Math.min(campaign.version(), sets.isEmpty() ? 0 : sets.get(0).fromVersion());
    LostLog log = new LostLog(campaign.id(), intact, table.session().dialect());
    for (int i = sets.size() - 1; i >= 0; i--) {
      Deposit set = sets.get(i);
      if (set.kind() == Deposit.Kind.CERTAIN
          || !HistoryCheck.holds(table.session(), campaign, set.to())) {
        log.add(table.packed(set), set.fromVersion());
      }
    }
  }
}
