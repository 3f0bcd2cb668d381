package dev.doorbuster.internal.recovery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.model.Lineage;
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
      Memory memory,
      RecoveryMeters meters,
      Consumer<String> discardView) {}

  private final Tools tools;
  private final RollCall rollCall;
  private final Trail trail;
  private final List<Runnable> afterCommit = new ArrayList<>();
  private @Nullable KeptSet sent;
  private @Nullable Object state;
  private long progressNanos;
  private long stepNanos;
  private boolean alarmed;

  /** Whether the ledger has refused a set. */
  private boolean refused;

  Repair(Tools tools, RollCall rollCall, Trail trail) {
    this.rollCall = rollCall;
    this.tools = tools;
    this.trail = trail;
  }

  void step() throws SQLException {
    if (tools.memory.inFlight(trail)) {
      return;
    }
    afterCommit.clear();
    trail.handedIn = false;
    boolean committed = false;
    try {
      committed = tools.attempts.commit(this::step) != null;
      if (committed) {
        afterCommit.forEach(Runnable::run);
      }
    } finally {
      // Time in which the ledger could not be reached is no standstill.
      state = committed ? state : null;
      if (sent != null) {
        tools.memory.settle(sent);
        sent = null;
      }
    }
  }

  private boolean step(Session session) throws SQLException {
    List<Lineage> places = trail.places();
    TimedSnapshot locked = CampaignTable.lock(session, trail.no, null, rollCall::reached);
    stepNanos = nanos();
    if (locked == null || locked.snapshot().lineage().birth() != trail.birth) {
      afterCommit.add(() -> vanished(tools, trail));
      return true;
    }
    Snapshot campaign = locked.snapshot();
    List<Lineage> missing = new ArrayList<>();
    for (Lineage place : places) {
      if (!Witness.holds(session, campaign, place)) {
        missing.add(place);
      }
    }
    DepositTable table = new DepositTable(session, trail.no);
    List<Lineage> outdated =
        missing.stream().filter(place -> place.epoch() < campaign.lineage().epoch()).toList();
    if (!outdated.isEmpty()) {
      forget(table, campaign, outdated);
    } else if (missing.isEmpty() && !campaign.lineage().recovering()) {
      afterCommit.add(() -> tools.memory.suspects().remove(trail));
    } else {
      if (!campaign.lineage().recovering()) {
        table.bar();
        afterCommit.add(
            () ->
                LOG.warn(
                    "The database has lost commits of campaign {}: putting them back", trail.id));
      }
      if (!alarmed) {
        alarmed = true;
        rollCall.alarm();
      }
      if (handIn(table, campaign, missing)) {
        afterCommit.add(() -> trail.handedIn = true);
        advance(table, locked);
      }
    }
    return true;
  }

  /** Deposits what the ledger lacks, and tells whether there was nothing more. */
  private boolean handIn(DepositTable table, Snapshot campaign, List<Lineage> missing)
      throws SQLException {
    long epoch = campaign.lineage().epoch();
    Set<Deposit.Key> there = keys(table.list(campaign.lineage(), epoch));
    for (Lineage place : missing) {
      if (there.add(Deposit.seen(place).key())) {
        table.add(Deposit.seen(place));
      }
    }
    for (KeptSet set : unheld(table.session(), campaign, tools.memory.sets(trail))) {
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
    Lineage place = campaign.lineage();
    Deposits deposits = new Deposits(table.list(place, place.epoch()));
    Object now = List.of(place.setId(), place.version(), deposits.all().size());
    if (!now.equals(state)) {
      state = now;
      progressNanos = nanos();
    }
    // Only once all have reported is a set known to have no rival, and the last to be the last.
    if (!rollCall.settled()) {
      return;
    }
    if (!refused && deposits.gap() == null && deposits.after(place) != null) {
      putBack(table, place, deposits);
    } else if (deposits.gap() == null && deposits.reachedBy(table.session(), campaign)) {
      table.unbar(place.epoch());
      afterCommit.add(
          () -> LOG.info("Campaign {} is whole again, at version {}", trail.id, place.version()));
    } else if (deposits.gap() != null || nanos() - progressNanos >= PATIENCE_NANOS) {
      Surrender surrender = Surrender.step(table, locked, deposits);
      KeptSet kept = tools.memory.sending(surrender.set(), surrender.work());
      sent = kept;
      afterCommit.add(() -> tools.memory.committed(kept));
      afterCommit.add(() -> tools.meters.lost(surrender.filled()));
    }
  }

  private void putBack(DepositTable table, Lineage from, Deposits deposits) throws SQLException {
    Session session = table.session();
    Lineage place = from;
    for (Deposit set = deposits.after(place); set != null; set = deposits.after(place)) {
      try {
        KeptSet.Contents.of(table.packed(set), session.dialect()).writes().run(session);
      } catch (SQLException e) {
        if (session.dialect().classify(e) == Failure.REJECTED) {
          refused = true;
          LOG.error(
              "The ledger refuses a lost commit of campaign {}: {}",
              trail.id,
              SqlErrors.describe(e));
        }
        throw e;
      } catch (RuntimeException e) {
        refused = true;
        throw e;
      }
      table.remove(set);
      place = set.to();
      if (nanos() - stepNanos > STEP_NANOS) {
        break;
      }
    }
    long changes = place.version() - from.version();
    afterCommit.add(() -> tools.meters.putBack(changes));
  }

  /** The ledger has gone on without these places. What led to them is only logged. */
  private void forget(DepositTable table, Snapshot campaign, List<Lineage> outdated)
      throws SQLException {
    long epoch = campaign.lineage().epoch();
    List<KeptSet> old =
        tools.memory.sets(trail).stream().filter(set -> set.to.epoch() < epoch).toList();
    List<KeptSet> gone = unheld(table.session(), campaign, old);
    // Whoever gave up has logged the sets that were handed in.
    Set<Deposit.Key> logged = keys(table.list(campaign.lineage(), 0));
    List<KeptSet> unlogged =
        gone.stream().filter(set -> !logged.contains(Deposit.of(set).key())).toList();
    afterCommit.add(
        () -> {
          LOG.warn(
              "Campaign {} has gone on without changes that this node saw, up to {}",
              trail.id,
              highest(outdated));
          log(tools, trail, unlogged, gone.isEmpty() ? 0 : gone.get(0).from.version());
          tools.discardView.accept(trail.id);
          tools.memory.drop(trail, gone);
          trail.advance(outdated, campaign.lineage());
        });
  }

  /** Ends the trail of a campaign whose creation was lost. */
  static void vanished(Tools tools, Trail trail) {
    long version = highest(trail.places());
    LOG.error(
        "The database has lost commits: campaign {} is gone, with changes 1 to {}",
        trail.id,
        version);
    if (!log(tools, trail, tools.memory.sets(trail), 0)) {
      tools.meters.lost(version);
    }
    tools.discardView.accept(trail.id);
    tools.memory.drop(trail);
  }

  private static boolean log(Tools tools, Trail trail, List<KeptSet> sets, long intactVersion) {
    LostLog log = new LostLog(trail.id, intactVersion, tools.database.dialect());
    long changes = 0;
    for (int i = sets.size() - 1; i >= 0; i--) {
      KeptSet set = sets.get(i);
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
  private static List<KeptSet> unheld(Session session, Snapshot campaign, List<KeptSet> sets)
      throws SQLException {
    List<KeptSet> chain = sets.stream().filter(KeptSet::acknowledged).toList();
    int low = 0;
    for (int high = chain.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (Witness.holds(session, campaign, chain.get(middle).to)) {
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

  private static long highest(List<Lineage> places) {
    return places.stream().mapToLong(Lineage::version).max().orElse(0);
  }

  private long nanos() {
    return tools.database.ticker().nanos();
  }
}
