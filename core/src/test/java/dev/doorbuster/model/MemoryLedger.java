package dev.doorbuster.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Campaign;
import dev.doorbuster.Chances;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.proof.ProofWriter;
import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.CampaignRules;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.CounterKey;
import dev.doorbuster.internal.rules.DrawRules;
import dev.doorbuster.internal.rules.Holds;
import dev.doorbuster.internal.rules.Line;
import dev.doorbuster.internal.rules.PhaseCommand;
import dev.doorbuster.internal.rules.Totals;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.rig.Proofs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs the rules a batch at a time on a clock that the test sets, and keeps what they write. */
final class MemoryLedger {
  static final String SEED = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";

  private final Map<Long, ClaimRow> rows = new TreeMap<>();
  private final Map<String, Totals> totals = new HashMap<>();
  private final Map<String, Map<Integer, Long>> itemUnits = new HashMap<>();
  private final List<Change> keyed = new ArrayList<>();
  private final Map<CounterKey, Long> counters = new HashMap<>();
  private final TreeMap<Long, Event> events = new TreeMap<>();
  private Snapshot snapshot;
  private Instant now;

  MemoryLedger(Settings settings, List<ItemSpec> items, Instant now) {
    this(settings, items, now, SEED);
  }

  MemoryLedger(Settings settings, List<ItemSpec> items, Instant now, String seed) {
    WorkingSet work = create(settings, items, now, seed);
    this.now = now;
    this.snapshot = work.after();
    keepEvents(work);
  }

  static Snapshot created(Settings settings, List<ItemSpec> items, Instant now) {
    return create(settings, items, now, SEED).after();
  }

  private static WorkingSet create(
      Settings settings, List<ItemSpec> items, Instant now, String hex) {
    Seed seed = CampaignRules.seeded(settings) ? Seed.ofHex(hex) : null;
    return CampaignRules.create(
        1, "test", settings, seed, Extras.NONE, items, Note.none(), now.toEpochMilli());
  }

  Campaign campaign() {
    return snapshot.campaign(now.toEpochMilli());
  }

  List<Event> events() {
    return List.copyOf(events.values());
  }

  /** Ends a wheel, and returns the lines of its proof, which must hold. */
  List<String> endAndProve() {
    decide(new PhaseCommand(Phase.ENDED, Note.none()));
    ProofWriter writer =
        new ProofWriter(campaign(), after -> List.copyOf(events.tailMap(after + 1).values()), null);
    return Proofs.holding(writer::writeTo);
  }

  private void keepEvents(WorkingSet work) {
    for (Change change : work.changes()) {
      keep(change.seq(), change.cause().type(), change.data(), change.cause().refund());
    }
    for (ClaimRow row : work.made()) {
      if (row.draw() != null) {
        Claim claim = row.claimAsMade();
        keep(row.seq(), EventType.DRAW_MADE, row.draw(), null);
        if (claim != null) {
          keep(
              row.seq() + 1,
              claim.state() == ClaimState.HELD ? EventType.CLAIM_HELD : EventType.CLAIM_CONFIRMED,
              claim,
              null);
        }
      }
    }
  }

  private void keep(long seq, EventType type, Object data, Refund refund) {
    events.put(
        seq,
        new Records.EventRecord(
            "test", seq, type.wireName(), now, Note.none(), data, null, refund));
  }

  Snapshot snapshot() {
    return snapshot;
  }

  Map<CounterKey, Long> counters() {
    return counters;
  }

  MemoryLedger at(Instant time) {
    now = time;
    return this;
  }

  Object decide(Command<?> command) {
    WorkingSet work = open();
    Object answer = answer(work, command);
    commit(work);
    return answer;
  }

  /** Returns the command's result, or the exception that is its answer. */
  static Object answer(WorkingSet work, Command<?> command) {
    try {
      return work.decide(command);
    } catch (DoorbusterException refused) {
      return refused;
    }
  }

  Chances chances(String user) {
    return DrawRules.chances(open(), user);
  }

  /** Begins a batch with everything read. */
  WorkingSet open() {
    WorkingSet work = new WorkingSet(snapshot, now.toEpochMilli());
    totals.forEach(work::load);
    counters.forEach(work.counters()::load);
    itemUnits.forEach((user, units) -> units.forEach(work.account(user)::load));
    rows.values().forEach(row -> work.load(row, true));
    for (Change change : keyed) {
      if (change.data() instanceof ClaimRecord claim) {
        work.loadRefund(claim.seq(), change.cause().key(), change.cause().refund());
      } else {
        work.load(change.user(), change.cause().key(), change.data());
      }
    }
    CampaignRules.endIfDue(work);
    Holds.expire(work);
    Set<Integer> servable =
        Line.servable(work).stream().map(ItemState::no).collect(Collectors.toSet());
    Line.offer(
        work,
        rows.values().stream()
            .filter(row -> row.entry() != null && servable.contains(row.entry().itemNo()))
            .map(ClaimRow::seq)
            .toList());
    Line.reschedule(work, 0);
    return work;
  }

  /** Keeps a batch's changes, checking that they take the next sequence numbers without a gap. */
  void commit(WorkingSet work) {
    List<Long> numbers = new ArrayList<>();
    for (ClaimRow row : work.made()) {
      numbers.add(row.seq());
      if (row.draw() != null && row.claim() != null) numbers.add(row.seq() + 1);
    }
    work.changes().forEach(change -> numbers.add(change.seq()));
    Collections.sort(numbers);
    assertThat(numbers)
        .isEqualTo(
            LongStream.rangeClosed(snapshot.version() + 1, work.after().version())
                .boxed()
                .toList());

    Stream.concat(work.read().stream(), work.made().stream())
        .forEach(e -> rows.put(e.seq(), ClaimRow.read(e.origin(), e.draw(), e.state())));
    for (Account account : work.accounts()) {
      if (account.needsWriting()) {
        totals.put(account.user(), account.totals());
        Map<Integer, Long> units =
            itemUnits.computeIfAbsent(account.user(), user -> new HashMap<>());
        account.moreItemUnits().forEach((item, more) -> units.merge(item, more, Long::sum));
      }
    }
    work.changes().stream().filter(change -> change.cause().key() != null).forEach(keyed::add);
    work.counters().added().forEach((counter, units) -> counters.merge(counter, units, Long::sum));
    keepEvents(work);
    snapshot = work.after();
  }
}
