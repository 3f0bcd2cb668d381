package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.rules.campaign.Losses;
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

  static GiveUpStep step(DepositTable table, TimedSnapshot locked, Deposits deposits)
      throws SQLException {
    Session session = table.session();
    Snapshot before = locked.snapshot();
    long highest = deposits.highestVersion();
    String reason = "changes after " + before.version() + " are missing";
    LOG.error(
        "Campaign {} is stopped for lost commits: {}. The claims that the nodes remember follow",
        before.id(),
        reason);
    log(table, before, deposits.committed());

    Draft draft = new Draft(before, session.clock().now(locked.sentNanos(), locked.clock()));
    long filled = Math.max(0, highest - before.version());
    Losses.record(draft, highest, reason);
    long epoch = Math.max(before.position().epoch(), deposits.highestEpoch()) + 1;
    Diff diff = Features.finish(draft);
    WriteSet set =
        WriteSet.of(
            diff,
            before.position().inEpoch(epoch),
            session.dialect(),
            ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
    set.writes().run(session);
    table.unbar(epoch);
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
