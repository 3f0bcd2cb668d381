package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.FeatureState;
import dev.doorbuster.internal.model.FeatureStates;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A campaign as the rules have changed it so far, in one transaction. */
public final class Draft {
  private static final long CLOCK_BACK_MILLIS_MAX = 60_000;

  private final Snapshot before;
  private final long now;
  private final Loaded loaded;
  private final Journal journal;
  private final DraftRows rows;
  private final Map<Integer, ItemState> changedItems = new TreeMap<>();
  private final Map<CounterKey, Long> counted = new HashMap<>();
  private final Map<Lookup<?>, Object> values = new LinkedHashMap<>();
  private final Map<Seed, Seed.Hasher> hashers = new HashMap<>();
  private Settings settings;
  private Phase phase;
  private FeatureStates states;
  private long revision;
  private long nextExpiry;
  private long ownClock = Long.MAX_VALUE;

  /** Starts from a snapshot, at a time that runs backwards only when a wrong clock is corrected. */
  public Draft(Snapshot before, long clock, Loaded loaded) {
    this.before = before;
    this.now =
        before.changedAt() - clock > CLOCK_BACK_MILLIS_MAX
            ? clock
            : Math.max(clock, before.changedAt());
    this.loaded = loaded;
    this.journal = new Journal(this, before.version());
    this.rows = new DraftRows(this, loaded);
    this.settings = before.settings();
    this.phase = before.phase();
    this.states = before.states();
    this.revision = before.revision();
    this.nextExpiry = before.nextExpiry();
  }

  /** Starts a draft for rules that read no row. */
  public Draft(Snapshot before, long clock) {
    this(before, clock, Loaded.NOTHING);
  }

  /** Returns a command's answer. A {@link DoorbusterException} that it throws is an answer too. */
  public <R> R decide(Command<R> command) {
    if (phase.deleted()) {
      throw Errors.gone(id());
    }
    return command.decide(this);
  }

  public Snapshot before() {
    return before;
  }

  public Snapshot after() {
    long changedAt = journal.version == before.version() ? before.changedAt() : now;
    return before.next(
        settings,
        phase,
        revision,
        journal.version,
        rows.draws(),
        changedAt,
        nextExpiry,
        states,
        items());
  }

  public Diff diff() {
    return new Diff(
        before,
        after(),
        now,
        rows.made,
        rows.updates(),
        rows.accounts.values(),
        counted,
        changedItems.values(),
        journal.events,
        journal.pastItems,
        values);
  }

  public Journal journal() {
    return journal;
  }

  public DraftRows rows() {
    return rows;
  }

  public String id() {
    return before.id();
  }

  public long now() {
    return now;
  }

  /** Returns the time that this node's own clock bears out. What cannot be undone goes by it. */
  public long agreedTime() {
    return Math.min(now, ownClock);
  }

  /** Takes the latest time that this node's own clock would agree to. */
  public void ownClock(long millis) {
    ownClock = millis;
  }

  public long today() {
    return dayOf(now);
  }

  public long dayOf(long millis) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(millis), settings.timeZone()).toEpochDay();
  }

  public Campaign campaign() {
    return after().campaign(now);
  }

  public Settings settings() {
    return settings;
  }

  public long revision() {
    return revision;
  }

  /** Takes settings, and raises the revision once in a transaction. */
  public void revise(Settings changed) {
    settings = changed;
    revision = before.revision() + 1;
  }

  public Phase phase() {
    return phase;
  }

  public void set(Phase changed) {
    phase = changed;
  }

  /** The database's clock alone refuses requests, though the end may not be written yet. */
  public CampaignState state() {
    Instant endsAt = settings.endsAt();
    return phase == Phase.RUNNING && endsAt != null && endsAt.toEpochMilli() <= now
        ? CampaignState.ENDED
        : Snapshot.state(phase, settings, now);
  }

  /** Returns a feature's state, given the one that it starts with. */
  public <S extends FeatureState> S state(S initial) {
    return states.get(initial);
  }

  public <S extends FeatureState> @Nullable S find(Class<S> type) {
    return states.find(type);
  }

  public @Nullable RaffleProgress raffle() {
    return states.find(RaffleProgress.class);
  }

  public void set(FeatureState changed) {
    states = states.with(changed);
  }

  public long nextExpiry() {
    return nextExpiry;
  }

  public void setNextExpiry(long millis) {
    nextExpiry = millis;
  }

  /** Notes that the last row of a deleted campaign is gone. */
  public void erased() {
    phase = Phase.ERASED;
    nextExpiry = Snapshot.NEVER;
    settings = Settings.sale().build();
    states = FeatureStates.NONE;
  }

  public Items items() {
    return before.items().with(changedItems.values());
  }

  public Collection<ItemState> changedItems() {
    return changedItems.values();
  }

  public ItemState item(int no) {
    ItemState changed = changedItems.get(no);
    return changed != null ? changed : before.items().get(no);
  }

  /** Returns an item, or throws {@code not_found}. */
  public ItemState item(String id) {
    ItemState item = before.items().find(id);
    if (item == null) {
      throw Errors.noItem(id(), id);
    }
    return item(item.no());
  }

  /** Changes or adds an item. The event that says why comes next. */
  public void set(ItemState item) {
    ItemState old =
        item.no() <= before.items().size() ? item(item.no()) : changedItems.get(item.no());
    changedItems.put(item.no(), item.changedAt(journal.itemChanges(old)));
  }

  /** Returns an item as callers see it now. */
  public Records.ItemRecord shown(ItemState item) {
    return item.at(settings, now);
  }

  public boolean isFallback(String item) {
    return item.equals(settings.fallback());
  }

  /** Returns what a rule has put under a lookup, or else what the ledger has. */
  @SuppressWarnings("unchecked") // Only put adds values, each of its lookup's type.
  public <V> @Nullable V get(Lookup<V> lookup) {
    Object value = values.get(lookup);
    return value != null ? (V) value : loaded.get(lookup);
  }

  public <V> void put(Lookup<V> lookup, V value) {
    values.put(lookup, value);
  }

  /** Adds units to a limit's counter, or takes them off. That needs no read. */
  public void count(CounterKey counter, long units) {
    counted.merge(counter, units, Long::sum);
  }

  public long counted(CounterKey counter) {
    return requireNonNullElse(loaded.get(counter), 0L) + counted.getOrDefault(counter, 0L);
  }

  /** Returns the hasher of the campaign's own seed. */
  public Seed.Hasher seed() {
    return hasher(requireNonNull(before.seed()));
  }

  /** Setting one up costs more than a hash, so a batch shares it. */
  public Seed.Hasher hasher(Seed key) {
    return hashers.computeIfAbsent(key, Seed::hasher);
  }

  public void expectKind(Kind kind) {
    if (settings.kind() != kind) {
      throw Errors.wrongKind(id(), settings.kind());
    }
  }

  public void expectNotEnded() {
    if (phase == Phase.ENDED) {
      throw DoorbusterException.of(Code.ENDED, "the campaign has ended");
    }
  }
}
