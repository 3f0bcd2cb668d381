package dev.doorbuster.internal.rules;

import dev.doorbuster.internal.model.ClaimRecord;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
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
  private @Nullable ClaimRow firstRow;
  private Map<String, ClaimRow> moreRows = Map.of();
  private Map<Integer, Long> storedItemUnits = Map.of();
  private Map<Integer, Long> moreItemUnits = Map.of();

  Account(String user, @Nullable Totals stored) {
    this.user = user;
    this.stored = stored;
    this.totals = stored == null ? Totals.NONE : stored;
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

  /** Loads the stored units of an item. Only items with a limit of their own need it. */
  public void load(int itemNo, long units) {
    if (!storedItemUnits.containsKey(itemNo)) {
      storedItemUnits = plus(storedItemUnits, itemNo, units);
    }
  }

  long units(int itemNo) {
    return storedItemUnits.getOrDefault(itemNo, 0L) + moreItemUnits.getOrDefault(itemNo, 0L);
  }

  /** Returns the row that was read or made under a row key. */
  @Nullable ClaimRow row(String rowKey) {
    return firstRow == null || firstRow.origin().rowKey().equals(rowKey)
        ? firstRow
        : moreRows.get(rowKey);
  }

  boolean waitsFor(int itemNo) {
    return firstRow != null
        && Stream.concat(Stream.of(firstRow), moreRows.values().stream())
            .map(ClaimRow::entry)
            .anyMatch(entry -> entry != null && entry.waiting() && entry.itemNo() == itemNo);
  }

  void index(ClaimRow row) {
    if (firstRow == null) {
      firstRow = row;
      return;
    }
    if (moreRows.isEmpty()) {
      moreRows = new HashMap<>();
    }
    moreRows.put(row.origin().rowKey(), row);
  }

  /** A basket counts once, since its lines are always read together. */
  void countRow(ClaimRow row) {
    ClaimRecord claim = row.claim();
    rows += claim == null || claim.basketSeq() == 0 || claim.basketSeq() == row.seq() ? 1 : 0;
  }

  void set(Totals changed) {
    totals = changed;
  }

  void addUnits(int itemNo, long units, boolean fallback) {
    moreItemUnits = plus(moreItemUnits, itemNo, units);
    if (!fallback) {
      totals = totals.plusUnits(units);
    }
  }

  /** One item is by far the usual case, and needs no hash table. */
  private static Map<Integer, Long> plus(Map<Integer, Long> counts, int itemNo, long units) {
    if (counts.isEmpty()) {
      return Map.of(itemNo, units);
    }
    Map<Integer, Long> changed = counts instanceof HashMap ? counts : new HashMap<>(counts);
    changed.merge(itemNo, units, Long::sum);
    return changed;
  }
}
