package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.internal.model.ClaimRecord;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One user's standing in a transaction.
 *
 * <p>Most users have one row or one basket in the ledger, and it says all there is to say. So
 * totals are stored only from a second one or a gift on; until then they are worked out from the
 * first.
 */
public final class Account {
  private final String user;
  private final @Nullable Totals stored;
  private Totals totals;
  private int rows;
  private Map<String, Long> seqs = Map.of();
  private Map<Integer, Long> latestEntries = Map.of();
  private Map<Integer, Long> moreItemUnits = Map.of();

  Account(Draft draft, String user, Loaded.User found) {
    this.user = user;
    this.stored = found.totals();
    this.totals = requireNonNullElse(stored, Totals.NONE);
    for (LedgerRow row : found.rows()) {
      index(row);
      boolean missed = true;
      if (row instanceof ClaimRow held) {
        ClaimRecord claim = held.claim();
        missed = draft.isFallback(claim.item());
        addUnits(claim.itemNo(), claim.units(), missed);
      }
      if (row instanceof DrawRow) {
        totals = totals.afterRegularDraw(draft.dayOf(row.origin().createdAt())).afterResult(missed);
      }
    }
  }

  public String user() {
    return user;
  }

  public Totals totals() {
    return totals;
  }

  /** Whether the database has totals for this user. */
  public boolean stored() {
    return stored != null;
  }

  public boolean needsWriting() {
    return stored != null
        || rows > 1
        || totals.givenLeft() > 0
        || totals.draws() > totals.regularDraws();
  }

  public boolean totalsChanged() {
    return !totals.equals(stored);
  }

  /** Returns what is to be added to the user's stored units, by item number. */
  public Map<Integer, Long> moreItemUnits() {
    return moreItemUnits;
  }

  /** Returns the user's new rows by row key, and the old ones too unless totals are stored. */
  public Map<String, Long> seqs() {
    return seqs;
  }

  /** Returns the latest entry among those rows, by item number. */
  public Map<Integer, Long> latestEntries() {
    return latestEntries;
  }

  public void set(Totals changed) {
    totals = changed;
  }

  public void addUnits(int itemNo, long units, boolean fallback) {
    moreItemUnits = with(moreItemUnits, itemNo, moreItemUnits.getOrDefault(itemNo, 0L) + units);
    if (!fallback) {
      totals = totals.plusUnits(units);
    }
  }

  /** The lines that a basket was made with count once, since they are always read together. */
  void index(LedgerRow row) {
    seqs = with(seqs, row.origin().rowKey(), row.seq());
    if (row instanceof EntryRow entered) {
      latestEntries = with(latestEntries, entered.entry().itemNo(), row.seq());
    }
    long basket = row instanceof ClaimRow line && !line.addedLater() ? line.claim().basketSeq() : 0;
    rows += basket == 0 || basket == row.seq() ? 1 : 0;
  }

  /** One is by far the usual case, and needs no hash table. */
  private static <K> Map<K, Long> with(Map<K, Long> map, K key, long value) {
    if (map.isEmpty()) {
      return Map.of(key, value);
    }
    Map<K, Long> changed = map instanceof HashMap ? map : new HashMap<>(map);
    changed.put(key, value);
    return changed;
  }
}
