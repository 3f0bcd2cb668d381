package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's working copy of a campaign. The ledger loads what it has read, the rules change
 * it, and the ledger writes the difference. What was not loaded is taken not to exist.
 */
public final class WorkingSet {
  public static final Note BY_SYSTEM = Note.none().as(Role.SYSTEM);

  /** An event of a campaign with more items is stored without them, so that it costs the same. */
  private static final int LISTED_ITEMS_MAX = 64;

  private static final long CLOCK_BACK_MILLIS_MAX = 60_000;

  /** How an item stood at the campaign's events up to one, when it first changed after that. */
  public record PastItem(long seq, ItemState item) {}

  /** Claims, from one sequence number to another, whose holds were to run out at one time. */
  public record HoldRange(long expiresAt, long seq, long lastSeq) {}

  private final Snapshot before;
  private final long now;
  private final Counters counters = new Counters(this);
  private final Map<Integer, ItemState> changedItems = new TreeMap<>();
  private final Map<String, Account> accounts = new HashMap<>();
  private final Map<Long, ClaimRow> bySeq = new HashMap<>();
  private final Map<Needs.UserKey, Object> keyedChanges = new HashMap<>();
  private final Map<Needs.RefundKey, Refund> refunds = new HashMap<>();
  private final List<ClaimRow> read = new ArrayList<>();
  private final List<ClaimRow> made = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private final List<PastItem> pastItems = new ArrayList<>();
  private final List<Line.Spot> ranked = new ArrayList<>();
  private final List<HoldRange> passedHolds = new ArrayList<>();
  private Settings settings;
  private Phase phase;
  private Extras extras;
  private long revision;
  private long version;
  private long draws;
  private long nextExpiry;
  private int madeInBySeq;
  private @Nullable Map<String, Long> cursors;
  private Seed.@Nullable Hasher hasher;

  /** Starts from a snapshot, at a time that runs backwards only when a wrong clock is corrected. */
  public WorkingSet(Snapshot before, long clock) {
    this.before = before;
    this.now =
        before.changedAt() - clock > CLOCK_BACK_MILLIS_MAX
            ? clock
            : Math.max(clock, before.changedAt());
    this.settings = before.settings();
    this.phase = before.phase();
    this.extras = before.extras();
    this.revision = before.revision();
    this.version = before.version();
    this.draws = before.draws();
    this.nextExpiry = before.nextExpiry();
  }

  /** Loads a user's stored totals. They come before any of that user's rows. */
  public void load(String user, Totals totals) {
    accounts.put(user, new Account(user, totals));
  }

  /**
   * Loads a row. Without its user's account, the row can change only in ways that move no units.
   */
  public void load(ClaimRow row, boolean withAccount) {
    if (bySeq.putIfAbsent(row.seq(), row) != null) {
      return;
    }
    read.add(row);
    if (!withAccount) {
      return;
    }
    Account account = account(row.user());
    account.index(row);
    if (!account.stored()) {
      account.countRow(row);
      ClaimRecord claim = row.claim();
      if (claim != null) {
        account.addUnits(claim.itemNo(), claim.units(), isFallback(claim.item()));
      }
      if (row.draw() != null) {
        boolean missed = claim == null || isFallback(claim.item());
        account.set(
            account.totals().afterRegularDraw(dayOf(row.origin().createdAt())).afterResult(missed));
      }
    }
  }

  /** Loads an earlier gift under its user, or an earlier adjustment under the empty user. */
  public void load(String user, String key, Object data) {
    keyedChanges.put(new Needs.UserKey(user, key), data);
  }

  public void loadRefund(long claimSeq, String key, Refund refund) {
    refunds.put(new Needs.RefundKey(claimSeq, key), refund);
  }

  /** Loads when the first hold that was not read runs out. */
  public void loadNextExpiry(long at) {
    nextExpiry = at;
  }

  /** Loads the last event that each of the ledger's subscriptions has had. */
  public void loadCursors(Map<String, Long> loaded) {
    cursors = loaded;
  }

  /** Returns a command's answer. A {@link DoorbusterException} that it throws is an answer too. */
  public <R> R decide(Command<R> command) {
    if (phase.deleted()) {
      throw Errors.gone(before.id());
    }
    return command.decide(this);
  }

  public Snapshot before() {
    return before;
  }

  public Snapshot after() {
    return before.next(
        settings,
        phase,
        revision,
        version,
        draws,
        version == before.version() ? before.changedAt() : now,
        nextExpiry,
        extras,
        items());
  }

  public long now() {
    return now;
  }

  public List<ClaimRow> read() {
    return read;
  }

  public List<ClaimRow> made() {
    return made;
  }

  public List<Change> changes() {
    return changes;
  }

  public Collection<ItemState> changedItems() {
    return changedItems.values();
  }

  public List<PastItem> pastItems() {
    return pastItems;
  }

  /** Returns the spots that a raffle's entries were given. */
  public List<Line.Spot> ranked() {
    return ranked;
  }

  /** Returns the ranges in which no hold is left to expire. */
  public List<HoldRange> passedHolds() {
    return passedHolds;
  }

  public Counters counters() {
    return counters;
  }

  public Collection<Account> accounts() {
    return accounts.values();
  }

  public boolean knows(String user) {
    return accounts.containsKey(user);
  }

  public Account account(String user) {
    return accounts.computeIfAbsent(user, absent -> new Account(absent, null));
  }

  public Settings settings() {
    return settings;
  }

  public Extras extras() {
    return extras;
  }

  public long today() {
    return dayOf(now);
  }

  public ItemState item(int no) {
    ItemState changed = changedItems.get(no);
    return changed != null ? changed : before.items().get(no);
  }

  public @Nullable ClaimRow row(long seq) {
    // Indexed late, since most batches never look a claim up by its id.
    for (; madeInBySeq < made.size(); madeInBySeq++) {
      bySeq.put(made.get(madeInBySeq).seq(), made.get(madeInBySeq));
    }
    return bySeq.get(seq);
  }

  /** Notes that the last row of a deleted campaign is gone. */
  public void erased() {
    phase = Phase.ERASED;
    nextExpiry = Snapshot.NEVER;
    settings = Settings.sale().build();
    extras = new Extras(extras.reader());
  }

  String id() {
    return before.id();
  }

  Phase phase() {
    return phase;
  }

  CampaignState state() {
    return Snapshot.state(phase, settings, now);
  }

  Campaign campaign() {
    return after().campaign(now);
  }

  long revision() {
    return revision;
  }

  long draws() {
    return draws;
  }

  long nextSeq() {
    return version + 1;
  }

  @Nullable Map<String, Long> cursors() {
    return cursors;
  }

  Items items() {
    return before.items().with(changedItems.values());
  }

  ItemState item(String id) {
    ItemState item = before.items().find(id);
    if (item == null) {
      throw Errors.noItem(id(), id);
    }
    return item(item.no());
  }

  Records.ItemRecord shown(ItemState item) {
    return item.at(settings, now);
  }

  boolean isFallback(String item) {
    return item.equals(settings.fallback());
  }

  long dayOf(long millis) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(millis), settings.timeZone()).toEpochDay();
  }

  Seed.Hasher seed() {
    if (hasher == null) {
      hasher = requireNonNull(before.seed()).hasher();
    }
    return hasher;
  }

  /** Returns the rows of a basket or a batch of draws, in order; for any other row, that alone. */
  List<ClaimRow> group(ClaimRow member) {
    ClaimRow.Origin origin = member.origin();
    if (origin.groupSeq() == 0) {
      return List.of(member);
    }
    List<ClaimRow> rows = new ArrayList<>(origin.groupSize());
    for (long seq = origin.groupSeq(); rows.size() < origin.groupSize(); ) {
      ClaimRow row = requireNonNull(row(seq));
      rows.add(row);
      seq += seqsOf(row);
    }
    return rows;
  }

  @Nullable Object keyedChange(String user, String key) {
    return keyedChanges.get(new Needs.UserKey(user, key));
  }

  @Nullable Refund refund(long claimSeq, String key) {
    return refunds.get(new Needs.RefundKey(claimSeq, key));
  }

  void expectKind(Kind kind) {
    if (settings.kind() != kind) {
      throw Errors.wrongKind(id(), settings.kind());
    }
  }

  /** Changes an item. The event that says why comes next. */
  void set(ItemState item) {
    if (extras.listedAt() != 0
        && (item.no() <= before.items().size() || changedItems.containsKey(item.no()))) {
      ItemState old = item(item.no());
      if (old.version() <= extras.listedAt()) {
        pastItems.add(new PastItem(extras.listedAt(), old));
      }
    }
    changedItems.put(item.no(), item.changedAt(Math.max(before.version(), extras.listedAt()) + 1));
    long offer = Line.nextOffer(this, item);
    if (offer < extras.offersAt()) {
      extras = extras.withOffersAt(offer);
    }
  }

  void set(Phase changed) {
    phase = changed;
  }

  void set(Extras changed) {
    extras = changed;
  }

  void revise(Settings changed) {
    settings = changed;
    revision = Math.max(revision, before.revision() + 1);
  }

  /**
   * Bars nodes of format 1 from the campaign, for good. They look again when its revision changes.
   */
  void requireReader() {
    if (extras.reader() < Extras.READER) {
      extras = extras.withReader(Extras.READER);
      revise(settings);
    }
  }

  void expiresAt(long millis) {
    nextExpiry = Math.min(nextExpiry, millis);
  }

  void add(ClaimRow row) {
    made.add(row);
    Account account = account(row.user());
    account.index(row);
    account.countRow(row);
    draws += settings.kind() == Kind.DRAW ? 1 : 0;
    version += seqsOf(row);
  }

  /** A win takes one sequence number for its draw, and one for its claim. */
  private int seqsOf(ClaimRow row) {
    return settings.kind() == Kind.DRAW && row.claim() != null ? 2 : 1;
  }

  void record(Change.Cause cause, int itemNo, Object data) {
    record(cause, itemNo, data, null);
  }

  void record(Change.Cause cause, int itemNo, Object data, @Nullable Object replaced) {
    changes.add(new Change(++version, cause, itemNo, data, replaced, 0));
  }

  /** Records a change of the campaign, with the campaign as that change leaves it. */
  void record(EventType type, Note note, @Nullable Settings replaced) {
    version++;
    int items = items().size();
    boolean byReference = items > LISTED_ITEMS_MAX && extras.reader() >= Extras.READER;
    extras = byReference ? extras.withListedAt(version) : extras;
    changes.add(
        new Change(
            version,
            new Change.Cause(type, note),
            0,
            campaign(),
            replaced,
            byReference ? items : 0));
  }

  /** A deletion has no event, but other nodes notice a change by the version. */
  void skipSeq() {
    version++;
  }
}
