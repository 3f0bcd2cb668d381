package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.ClaimState;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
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
 * One transaction's working copy of a campaign. The ledger enters what it has read with the {@code
 * know} methods, the rules change it, and the ledger writes the difference. What was not entered is
 * taken not to exist.
 */
public final class WorkingSet {
  static final Note BY_SYSTEM = Note.none().as(Role.SYSTEM);

  private final Snapshot before;
  private final long now;
  private final Map<Integer, ItemState> changedStocks = new TreeMap<>();
  private final Map<String, Account> accounts = new HashMap<>();
  private final Map<Long, ClaimRow> bySeq = new HashMap<>();
  private final Map<Needs.UserKey, Object> keyedChanges = new HashMap<>();
  private final List<ClaimRow> read = new ArrayList<>();
  private final List<ClaimRow> made = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private Settings settings;
  private Phase phase;
  private long revision;
  private long version;
  private long draws;
  private long nextExpiry;
  private int madeInBySeq;
  private final Map<String, Long> cursors = new HashMap<>();
  private Seed.@Nullable Roller roller;

  /** Opens a book at a time, which never runs backwards within a campaign. */
  public WorkingSet(Snapshot before, long clock) {
    this.before = before;
    this.now = Math.max(clock, before.changedAt());
    this.settings = before.settings();
    this.phase = before.phase();
    this.revision = before.revision();
    this.version = before.version();
    this.draws = before.draws();
    this.nextExpiry = before.nextExpiry();
  }

  /** Enters a user's stored totals. They come before any of that user's rows. */
  public void load(String user, Totals totals) {
    accounts.put(user, new Account(user, totals));
  }

  public void load(ClaimRow entry) {
    if (bySeq.putIfAbsent(entry.seq(), entry) != null) {
      return;
    }
    read.add(entry);
    Account account = account(entry.user());
    account.index(entry);
    if (!account.stored()) {
      account.countRow();
      ClaimRecord claim = entry.claim();
      if (claim != null) {
        account.addUnits(claim.itemNo(), claim.units(), isFallback(claim.item()));
      }
      if (entry.draw() != null) {
        account.set(account.totals().afterRegularDraw(dayOf(entry.createdAt())));
      }
    }
  }

  /** Enters an earlier gift under its user, or an earlier adjustment under the empty user. */
  public void load(String user, String key, Object data) {
    keyedChanges.put(new Needs.UserKey(user, key), data);
  }

  /** Enters when the first hold that was not read runs out. */
  public void loadNextExpiry(long at) {
    nextExpiry = at;
  }

  public void loadCursor(String subscription, long seq) {
    cursors.put(subscription, seq);
  }

  /** Expires the holds that have been loaded and are due. */
  public void expireHolds() {
    for (ClaimRow entry : read) {
      ClaimRules.expireIfDue(this, entry);
    }
  }

  /** Notes that the last row of a deleted campaign is gone. */
  public void erased() {
    phase = Phase.ERASED;
    settings = Settings.sale().build();
  }

  /** Returns a command's answer. A {@link DoorbusterException} that it throws is an answer too. */
  public <R> R decide(Command<R> command) {
    if (phase.deleted()) {
      throw Errors.gone(before.id());
    }
    return command.decide(this);
  }

  public boolean knows(String user) {
    return accounts.containsKey(user);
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
        before.extras(),
        before.items().with(changedStocks.values()));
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

  public Collection<ItemState> changedStocks() {
    return changedStocks.values();
  }

  public Collection<Account> accounts() {
    return accounts.values();
  }

  public Account account(String user) {
    return accounts.computeIfAbsent(user, absent -> new Account(absent, null));
  }

  String id() {
    return before.id();
  }

  Settings settings() {
    return settings;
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

  boolean lags(String subscription) {
    return cursors.getOrDefault(subscription, 0L) < version;
  }

  ItemState stock(int no) {
    ItemState changed = changedStocks.get(no);
    return changed != null ? changed : before.items().get(no);
  }

  ItemState stock(String item) {
    ItemState stock = before.items().find(item);
    if (stock == null) {
      throw Errors.noItem(id(), item);
    }
    return stock(stock.no());
  }

  boolean isFallback(String item) {
    return item.equals(settings.fallback());
  }

  long dayOf(long millis) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(millis), settings.timeZone()).toEpochDay();
  }

  int roll(String user, long number) {
    if (roller == null) {
      roller = requireNonNull(before.seed()).roller();
    }
    return roller.roll(user, number);
  }

  @Nullable ClaimRow entry(long seq) {
    // Indexed late, since most batches never look a claim up by its id.
    for (; madeInBySeq < made.size(); madeInBySeq++) {
      bySeq.put(made.get(madeInBySeq).seq(), made.get(madeInBySeq));
    }
    return bySeq.get(seq);
  }

  @Nullable Object keyedChange(String user, String key) {
    return keyedChanges.get(new Needs.UserKey(user, key));
  }

  void expectKind(Kind kind) {
    if (settings.kind() != kind) {
      throw Errors.wrongKind(id(), settings.kind());
    }
  }

  void set(ItemState stock) {
    changedStocks.put(stock.no(), stock);
  }

  void set(Phase changed) {
    phase = changed;
  }

  void revise(Settings changed) {
    settings = changed;
    revision++;
  }

  /** Adds a row, which takes one sequence number for its draw and one for its claim. */
  void add(ClaimRow entry, Account account) {
    made.add(entry);
    account.index(entry);
    account.countRow();
    if (settings.kind() == Kind.DRAW) {
      draws++;
      version++;
    }
    ClaimRecord claim = entry.claim();
    if (claim != null) {
      version++;
      if (claim.state() == ClaimState.HELD) {
        nextExpiry = Math.min(nextExpiry, claim.expiresMillis());
      }
    }
  }

  void record(EventType type, Note note, int itemNo, @Nullable String key, Object data) {
    changes.add(new Change(++version, type, note, itemNo, key, data));
  }

  /** Records a change of the campaign, with the campaign as that change leaves it. */
  void record(EventType type, Note note) {
    version++;
    changes.add(new Change(version, type, note, 0, null, campaign()));
  }

  /** A deletion has no event, but other nodes notice a change by the version. */
  void skipSeq() {
    version++;
  }
}
