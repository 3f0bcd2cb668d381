package dev.doorbuster.internal.model;

import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A campaign's items, in order. Immutable; versions that differ only in counts share an index. */
public final class Items {
  public static final Items NONE = new Items(new Stock[0]);

  private final Stock[] stocks;

  /** Item numbers by id, open-addressed: a HashMap's virtual calls were a quarter of a refusal. */
  private final int[] numbers;

  private final long[] rangeEnds;
  private final boolean anyUserLimit;

  private Items(Stock[] stocks) {
    this.stocks = stocks;
    this.numbers = new int[Integer.highestOneBit(stocks.length + 1) * 4];
    this.rangeEnds = new long[stocks.length];
    long end = 0;
    for (int i = 0; i < stocks.length; i++) {
      numbers[slot(stocks[i].id())] = i + 1;
      end += Stock.odds(stocks[i].spec());
      rangeEnds[i] = end;
    }
    this.anyUserLimit = Arrays.stream(stocks).anyMatch(stock -> stock.spec().userLimit() != null);
  }

  private Items(Stock[] stocks, Items sameSpecs) {
    this.stocks = stocks;
    this.numbers = sameSpecs.numbers;
    this.rangeEnds = sameSpecs.rangeEnds;
    this.anyUserLimit = sameSpecs.anyUserLimit;
  }

  /** Returns these items with some replaced or added. */
  public Items with(Collection<Stock> changed) {
    if (changed.isEmpty()) {
      return this;
    }
    int size = stocks.length;
    boolean sameSpecs = true;
    for (Stock stock : changed) {
      size = Math.max(size, stock.no());
      sameSpecs =
          sameSpecs
              && stock.no() <= stocks.length
              && sameRules(get(stock.no()).spec(), stock.spec());
    }
    Stock[] copy = Arrays.copyOf(stocks, size);
    for (Stock stock : changed) {
      copy[stock.no() - 1] = stock;
    }
    return sameSpecs ? new Items(copy, this) : new Items(copy);
  }

  private static boolean sameRules(ItemSpec a, ItemSpec b) {
    return Objects.equals(a.userLimit(), b.userLimit()) && Stock.odds(a) == Stock.odds(b);
  }

  public int size() {
    return stocks.length;
  }

  public Stock get(int no) {
    return stocks[no - 1];
  }

  public @Nullable Stock find(String id) {
    int no = numbers[slot(id)];
    return no == 0 ? null : get(no);
  }

  /** Returns where an id's number is, or the empty slot where it would go. */
  private int slot(String id) {
    int mask = numbers.length - 1;
    int slot = (id.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
    while (numbers[slot] != 0 && !get(numbers[slot]).id().equals(id)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** Returns the number of the item whose range holds a roll, or 0. */
  public int ownerOf(int roll) {
    int low = 0;
    int high = rangeEnds.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (rangeEnds[middle] > roll) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low == rangeEnds.length ? 0 : low + 1;
  }

  public boolean anyUserLimit() {
    return anyUserLimit;
  }

  public List<Item> list() {
    return Collections.unmodifiableList(Arrays.asList(stocks));
  }

  public long sum(ToLongFunction<Item> count) {
    return Arrays.stream(stocks).mapToLong(count).sum();
  }
}
