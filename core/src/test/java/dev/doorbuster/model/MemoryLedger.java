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
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.proof.ProofWriter;
import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.CounterKey;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.DraftRows;
import dev.doorbuster.internal.rules.DrawRow;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Loaded;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Totals;
import dev.doorbuster.internal.rules.campaign.Deletion;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.draw.ChanceRules;
import dev.doorbuster.internal.rules.stock.Allowance;
import dev.doorbuster.internal.rules.stock.Expiry;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import dev.doorbuster.internal.rules.waitlist.Offers;
import dev.doorbuster.internal.rules.waitlist.Raffles;
import dev.doorbuster.internal.rules.waitlist.Waitlist;
import dev.doorbuster.rig.Proofs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs the rules a batch at a time on a clock that the test sets, and keeps what they write. */
final class MemoryLedger implements Loaded {
  static final String SEED = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";

  private final Map<Long, LedgerRow> rows = new TreeMap<>();
  private final Map<String, Totals> totals = new HashMap<>();
  private final Map<String, Map<Integer, Long>> itemUnits = new HashMap<>();
  private final Map<Lookup<?>, Object> values = new HashMap<>();
  private final Set<Waitlist.Spot> spots = new HashSet<>();
  private final Map<CounterKey, Long> counters = new HashMap<>();
  private final TreeMap<Long, Event> events = new TreeMap<>();
  private Snapshot snapshot;
  private Draft open;
  private Instant now;

  MemoryLedger(Settings settings, List<ItemSpec> items, Instant now) {
    this(settings, items, now, SEED);
  }

  MemoryLedger(Settings settings, List<ItemSpec> items, Instant now, String seed) {
    Diff diff = create(settings, items, now, seed);
    this.now = now;
    this.snapshot = diff.after();
    keepEvents(diff);
  }

  static Snapshot created(Settings settings, List<ItemSpec> items, Instant now) {
    return create(settings, items, now, SEED).after();
  }

  private static Diff create(Settings settings, List<ItemSpec> items, Instant now, String hex) {
    Seed seed = Lifecycle.seeded(settings) ? Seed.ofHex(hex) : null;
    return Lifecycle.create(
        1, "test", settings, seed, items, Note.none(), now.toEpochMilli(), Long.MAX_VALUE);
  }

  Campaign campaign() {
    return snapshot.campaign(now.toEpochMilli());
  }

  List<Event> events() {
    return List.copyOf(events.values());
  }

  /** Ends a wheel, and returns the lines of its proof, which must hold. */
  List<String> endAndProve() {
    decide(Lifecycle.moveTo(Phase.ENDED, Note.none()));
    ProofWriter writer =
        new ProofWriter(campaign(), after -> List.copyOf(events.tailMap(after + 1).values()), null);
    return Proofs.holding(writer::writeTo);
  }

  private void keepEvents(Diff diff) {
    for (Journal.Numbered event : diff.events()) {
      Change change = event.change();
      keep(
          event.seq(),
          change.type(),
          data(change),
          change instanceof Change.Refunded of ? of.refund() : null);
    }
    for (LedgerRow row : diff.made()) {
      if (row instanceof DrawRow drawn) keep(row.seq(), EventType.DRAW_MADE, drawn.draw(), null);
      if (row instanceof ClaimRow.Won won) {
        Claim claim = won.claimAsMade();
        keep(
            row.seq() + 1,
            claim.state() == ClaimState.HELD ? EventType.CLAIM_HELD : EventType.CLAIM_CONFIRMED,
            claim,
            null);
      }
    }
  }

  private static Object data(Change change) {
    if (change instanceof Change.Lost of) return Map.of("from", of.from(), "to", of.to());
    if (change instanceof Change.OfCampaign of) return of.campaign();
    if (change instanceof Change.OfItem of) return of.item();
    if (change instanceof Change.Adjusted of) return of.adjustment();
    if (change instanceof Change.ChancesGiven of) return of.gift();
    if (change instanceof Change.OfEntry of) return of.entry();
    return change instanceof Change.OfClaim of ? of.claim() : Map.of();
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
    Draft draft = open();
    Object answer = answer(draft, command);
    commit(draft);
    return answer;
  }

  /** Returns the command's result, or the exception that is its answer. */
  static Object answer(Draft draft, Command<?> command) {
    try {
      return draft.decide(command);
    } catch (DoorbusterException refused) {
      return refused;
    }
  }

  Chances chances(String user) {
    return ChanceRules.of(open(), user);
  }

  /** Begins a batch that has every row, with a step of the work that is due. */
  Draft open() {
    open = new Draft(snapshot, now.toEpochMilli(), this);
    Features.advance(open, needs -> {});
    return open;
  }

  @Override
  public User user(String user) {
    return totals.containsKey(user)
        ? new User(totals.get(user), List.of())
        : new User(null, rowsOf(user).toList());
  }

  @Override
  public LedgerRow row(long seq) {
    return rows.get(seq);
  }

  @Override
  public List<LedgerRow> rows() {
    return List.copyOf(rows.values());
  }

  @Override
  @SuppressWarnings("unchecked")
  public <V> V get(Lookup<V> lookup) {
    return (V) find(lookup);
  }

  private Object find(Lookup<?> lookup) {
    if (lookup instanceof CounterKey counter) return counters.get(counter);
    if (lookup instanceof Allowance.ItemUnits of) return itemUnits.get(of.user());
    if (lookup instanceof Deletion.Cursors) return Map.of();
    if (lookup instanceof DraftRows.UserKey of) {
      return rowsOf(of.user())
          .filter(row -> row.origin().rowKey().equals(of.key()))
          .map(LedgerRow::seq)
          .findAny()
          .orElse(null);
    }
    if (lookup instanceof EnterCommand.Waiting of) {
      return waiting()
          .filter(entry -> entry.user().equals(of.user()))
          .map(EntryRecord::seq)
          .toList();
    }
    if (lookup instanceof Raffles.Unranked range) {
      return waiting()
          .filter(entry -> entry.seq() > range.after() && entry.seq() <= range.upTo())
          .toList();
    }
    if (lookup instanceof Offers.Heads) {
      List<Integer> servable = Offers.servable(open).stream().map(ItemState::no).toList();
      return spots.stream()
          .filter(spot -> servable.contains(spot.itemNo()))
          .sorted(Comparator.comparingLong(Waitlist.Spot::place))
          .map(Waitlist.Spot::seq)
          .toList();
    }
    if (lookup instanceof Expiry.Search) {
      long next =
          all(ClaimRow.class)
              .map(row -> row.claim().asOf(open.now()))
              .filter(claim -> claim.state() == ClaimState.HELD)
              .mapToLong(ClaimRecord::expiresMillis)
              .min()
              .orElse(Snapshot.NEVER);
      return new Expiry.Found(List.of(), next);
    }
    return values.get(lookup);
  }

  Stream<EntryRecord> waiting() {
    return all(EntryRow.class).map(EntryRow::entry).filter(EntryRecord::waiting);
  }

  private <T> Stream<T> all(Class<T> type) {
    return rows.values().stream().filter(type::isInstance).map(type::cast);
  }

  private Stream<LedgerRow> rowsOf(String user) {
    return rows.values().stream().filter(row -> row.user().equals(user));
  }

  /** Keeps a batch's changes, checking that they take the next sequence numbers without a gap. */
  void commit(Draft draft) {
    Diff diff = Features.finish(draft);
    List<Long> numbers = new ArrayList<>();
    for (LedgerRow row : diff.made()) {
      numbers.add(row.seq());
      if (row instanceof ClaimRow.Won) numbers.add(row.seq() + 1);
    }
    diff.events().forEach(event -> numbers.add(event.seq()));
    Collections.sort(numbers);
    assertThat(numbers)
        .isEqualTo(
            LongStream.rangeClosed(diff.firstSeq(), diff.after().version()).boxed().toList());

    Stream.concat(diff.updates().stream().map(Diff.Update::to), diff.made().stream())
        .forEach(row -> rows.put(row.seq(), row));
    for (Account account : diff.accounts()) {
      if (account.needsWriting()) {
        totals.put(account.user(), account.totals());
        Map<Integer, Long> units =
            itemUnits.computeIfAbsent(account.user(), user -> new HashMap<>());
        account.moreItemUnits().forEach((item, more) -> units.merge(item, more, Long::sum));
      }
    }
    values.putAll(diff.values());
    diff.forEach(
        Waitlist.Spot.class,
        (spot, waits) -> {
          if (waits) spots.add(spot);
          else spots.remove(spot);
        });
    diff.counted().forEach((counter, units) -> counters.merge(counter, units, Long::sum));
    keepEvents(diff);
    snapshot = diff.after();
  }
}
