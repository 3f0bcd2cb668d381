package dev.doorbuster.internal.recovery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Failure;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.SqlErrors;
import dev.doorbuster.internal.store.CampaignTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's part in the repair of one campaign. Each step is one transaction under the campaign's
 * lock, and leaves in the ledger all that the next needs, so any node can take it.
 */
final class Repair {
  private static final Logger LOG = LoggerFactory.getLogger(Repair.class);

  /** How long a repair may stand still before it is given up. */
  static final long PATIENCE_NANOS = SECONDS.toNanos(3);

  /** Other nodes wait a second for the lock. */
  private static final long STEP_NANOS = MILLISECONDS.toNanos(300);

  /** What the repairs of one node share. */
  record Tools(
      Database database,
      Attempts attempts,
      CommitBuffer buffer,
      RecoveryMeters meters,
      Consumer<String> discardView) {}

  private final Tools tools;
  private final RollCall rollCall;
  private final SeenCommits commits;
  private final List<Runnable> afterCommit = new ArrayList<>();
  private @Nullable BufferedCommit sent;
  private @Nullable Object state;
  private long progressNanos;
  private long stepNanos;
  private boolean alarmed;

  /** Whether the ledger has refused a set. */
  private boolean refused;

  Repair(Tools tools, RollCall rollCall, SeenCommits commits) {
    this.rollCall = rollCall;
    this.tools = tools;
    this.commits = commits;
  }

  void step() throws SQLException {
    if (tools.buffer.inFlight(commits)) {
      return;
    }
    afterCommit.clear();
    commits.handedIn = false;
    boolean committed = false;
    try {
      committed = tools.attempts.commit(this::step) != null;
      if (committed) {
        afterCommit.forEach(Runnable::run);
      }
    } finally {
      // A failed step starts the patience anew, so that an outage does not give the repair up.
      state = committed ? state : null;
      if (sent != null) {
        tools.buffer.settle(sent);
        sent = null;
      }
    }
  }

  private boolean step(Session session) throws SQLException {
    List<CommitPosition> positions = commits.positions();
    CampaignTable.Found found = CampaignTable.lock(session, commits.no);
    stepNanos = nanos();
    if (found != null) {
      rollCall.reached(found.server());
    }
    if (found == null || found.head().position().birth() != commits.birth) {
      afterCommit.add(() -> vanished(tools, commits));
      return true;
    }
    TimedSnapshot locked = found.complete(session, null);
    Snapshot campaign = locked.snapshot();
    List<CommitPosition> missing = new ArrayList<>();
    for (CommitPosition position : positions) {
      if (!HistoryCheck.holds(session, campaign, position)) {
        missing.add(position);
      }
    }
    DepositTable table = new DepositTable(session, commits.no);
    List<CommitPosition> outdated =
        missing.stream()
            .filter(position -> position.epoch() < campaign.position().epoch())
            .toList();
    if (!outdated.isEmpty()) {
      forget(table, campaign, outdated);
    } else if (missing.isEmpty() && !campaign.position().recovering()) {
      afterCommit.add(() -> tools.buffer.suspects().remove(commits));
    } else {
      if (!campaign.position().recovering()) {
        table.bar();
        afterCommit.add(
            () ->
                LOG.warn(
                    "The database has lost commits of campaign {}: putting them back", commits.id));
      }
      if (!alarmed) {
        alarmed = true;
        rollCall.alarm();
      }
      if (handIn(table, campaign, missing)) {
        afterCommit.add(() -> commits.handedIn = true);
        advance(table, locked);
      }
    }
    return true;
  }

  /** Deposits what the ledger lacks, and tells whether there was nothing more. */
  private boolean handIn(DepositTable table, Snapshot campaign, List<CommitPosition> missing)
      throws SQLException {
    long epoch = campaign.position().epoch();
    Set<Deposit.Key> there = keys(table.list(campaign.position(), epoch));
    for (CommitPosition position : missing) {
      if (there.add(Deposit.seen(position).key())) {
        table.add(Deposit.seen(position));
      }
    }
    for (BufferedCommit set : unheld(table.session(), campaign, tools.buffer.sets(commits))) {
      if (set.from.epoch() >= epoch && there.add(Deposit.of(set).key())) {
        table.add(Deposit.of(set), set.packed());
        if (nanos() - stepNanos > STEP_NANOS) {
          state = null;
          return false;
        }
      }
    }
    return true;
  }

  /** Puts sets back, or ends the repair one way or the other. */
  private void advance(DepositTable table, TimedSnapshot locked) throws SQLException {
    Snapshot campaign = locked.snapshot();
    CommitPosition position = campaign.position();
    Deposits deposits = new Deposits(table.list(position, position.epoch()));
    Object now = List.of(position.setId(), position.version(), deposits.all().size());
    if (!now.equals(state)) {
      state = now;
      progressNanos = nanos();
    }
    // Only once all have reported is a set known to have no rival, and the last to be the last.
    if (!rollCall.settled()) {
      return;
    }
    if (!refused && deposits.gap() == null && deposits.after(position) != null) {
      putBack(table, position, deposits);
    } else if (deposits.gap() == null && deposits.reachedBy(table.session(), campaign)) {
      table.unbar(position.epoch());
      afterCommit.add(
          () ->
              LOG.info(
                  "Campaign {} is whole again, at version {}", commits.id, position.version()));
    } else if (deposits.gap() != null || nanos() - progressNanos >= PATIENCE_NANOS) {
      GiveUpStep step = GiveUpStep.step(table, locked, deposits);
      BufferedCommit kept = tools.buffer.sending(step.set(), step.diff());
      sent = kept;
      afterCommit.add(() -> tools.buffer.committed(kept));
      afterCommit.add(() -> tools.meters.lost(step.filled()));
    }
  }

  private void putBack(DepositTable table, CommitPosition from, Deposits deposits)
      throws SQLException {
    Session session = table.session();
    CommitPosition position = from;
    for (Deposit set = deposits.after(position); set != null; set = deposits.after(position)) {
      try {
        BufferedCommit.Contents.of(table.packed(set), session.dialect()).writes().run(session);
      } catch (SQLException e) {
        if (session.dialect().classify(e) == Failure.REJECTED) {
          refused = true;
          LOG.error(
              "The ledger refuses a lost commit of campaign {}: {}",
              commits.id,
              SqlErrors.describe(e));
        }
        throw e;
      } catch (RuntimeException e) {
        refused = true;
        throw e;
      }
      table.remove(set);
      position = set.to();
      if (nanos() - stepNanos > STEP_NANOS) {
        break;
      }
    }
    long changes = position.version() - from.version();
    afterCommit.add(() -> tools.meters.putBack(changes));
  }

  /** The ledger has gone on without these places. What led to them is only logged. */
  private void forget(DepositTable table, Snapshot campaign, List<CommitPosition> outdated)
      throws SQLException {
    long epoch = campaign.position().epoch();
    List<BufferedCommit> old =
        tools.buffer.sets(commits).stream().filter(set -> set.to.epoch() < epoch).toList();
    List<BufferedCommit> gone = unheld(table.session(), campaign, old);
    // Whoever gave up has logged the sets that were handed in.
    Set<Deposit.Key> logged = keys(table.list(campaign.position(), 0));
    List<BufferedCommit> unlogged =
        gone.stream().filter(set -> !logged.contains(Deposit.of(set).key())).toList();
    afterCommit.add(
        () -> {
          LOG.warn(
              "Campaign {} has gone on without changes that this node saw, up to {}",
              commits.id,
              highest(outdated));
          log(tools, commits, unlogged, gone.isEmpty() ? 0 : gone.get(0).from.version());
          tools.discardView.accept(commits.id);
          tools.buffer.drop(commits, gone);
          commits.advance(outdated, campaign.position());
        });
  }

  /** Ends the trail of a campaign whose creation was lost. */
  static void vanished(Tools tools, SeenCommits commits) {
    long version = highest(commits.positions());
    LOG.error(
        "The database has lost commits: campaign {} is gone, with changes 1 to {}",
        commits.id,
        version);
    if (!log(tools, commits, tools.buffer.sets(commits), 0)) {
      tools.meters.lost(version);
    }
    tools.discardView.accept(commits.id);
    tools.buffer.drop(commits);
  }

  private static boolean log(
      Tools tools, SeenCommits commits, List<BufferedCommit> sets, long intactVersion) {
    LostLog log = new LostLog(commits.id, intactVersion, tools.database.dialect());
    long changes = 0;
    for (int i = sets.size() - 1; i >= 0; i--) {
      BufferedCommit set = sets.get(i);
      if (set.acknowledged()) {
        log.add(set.packed(), set.from.version());
        changes += set.to.version() - set.from.version();
      }
    }
    if (changes > 0) {
      tools.meters.lost(changes);
    }
    return changes > 0;
  }

  /** Returns the sets after the last that the ledger holds. The acknowledged ones form a chain. */
  private static List<BufferedCommit> unheld(
      Session session, Snapshot campaign, List<BufferedCommit> sets) throws SQLException {
    List<BufferedCommit> chain = sets.stream().filter(BufferedCommit::acknowledged).toList();
    int low = 0;
    for (int high = chain.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (HistoryCheck.holds(session, campaign, chain.get(middle).to)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return sets.subList(low == 0 ? 0 : sets.indexOf(chain.get(low - 1)) + 1, sets.size());
  }

  private static Set<Deposit.Key> keys(List<Deposit> deposits) {
    return deposits.stream().map(Deposit::key).collect(Collectors.toCollection(HashSet::new));
  }

  private static long highest(List<CommitPosition> positions) {
    return positions.stream().mapToLong(CommitPosition::version).max().orElse(0);
  }

  private long nanos() {
    return tools.database.ticker().nanos();
  }
}
