package dev.doorbuster.internal.model;

import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A campaign's items, in order. Immutable; versions that differ only in counts share an index. */
public final class Items {
  public static final Items NONE = new Items(new ItemState[0]);

  private final ItemState[] stocks;
  private final Map<String, Integer> numbers;
  private final long[] rangeEnds;
  private final boolean anyUserLimit;

  private Items(ItemState[] stocks) {
    this.stocks = stocks;
    this.numbers = new HashMap<>();
    this.rangeEnds = new long[stocks.length];
    long end = 0;
    for (int i = 0; i < stocks.length; i++) {
      numbers.put(stocks[i].id(), i + 1);
      end += ItemState.odds(stocks[i].spec());
      rangeEnds[i] = end;
    }
    this.anyUserLimit = Arrays.stream(stocks).anyMatch(stock -> stock.spec().userLimit() != null);
  }

  private Items(ItemState[] stocks, Items sameSpecs) {
    this.stocks = stocks;
    this.numbers = sameSpecs.numbers;
    this.rangeEnds = sameSpecs.rangeEnds;
    this.anyUserLimit = sameSpecs.anyUserLimit;
  }

  /** Returns these items with some replaced or added. */
  public Items with(Collection<ItemState> changed) {
    if (changed.isEmpty()) {
      return this;
    }
    int size = stocks.length;
    boolean sameSpecs = true;
    for (ItemState stock : changed) {
      size = Math.max(size, stock.no());
      sameSpecs =
          sameSpecs
              && stock.no() <= stocks.length
              && sameRules(get(stock.no()).spec(), stock.spec());
    }
    ItemState[] copy = Arrays.copyOf(stocks, size);
    for (ItemState stock : changed) {
      copy[stock.no() - 1] = stock;
    }
    return sameSpecs ? new Items(copy, this) : new Items(copy);
  }

  private static boolean sameRules(ItemSpec a, ItemSpec b) {
    return Objects.equals(a.userLimit(), b.userLimit()) && ItemState.odds(a) == ItemState.odds(b);
  }

  public int size() {
    return stocks.length;
  }

  public ItemState get(int no) {
    return stocks[no - 1];
  }

  public @Nullable ItemState find(String id) {
    Integer no = numbers.get(id);
    return no == null ? null : get(no);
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
