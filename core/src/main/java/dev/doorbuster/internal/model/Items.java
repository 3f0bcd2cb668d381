package dev.doorbuster.internal.model;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A campaign's items, by number. Immutable: a new version shares the chunks that did not change,
 * and the index too unless ids or odds did, so a grant does not cost by the item.
 */
public final class Items {
  private static final int CHUNK = 128;

  public static final Items NONE = new Items(new ItemState[0][], 0, 0, 0, null);

  private final ItemState[][] chunks;
  private final int size;
  private final long held;
  private final long claims;
  private final Index index;

  private static final class Index {
    final Map<String, Integer> numbers = new HashMap<>();
    final int[] present;

    /** For each tier, and for none under the empty name, where each item's rolls end. */
    final Map<String, long[]> rangeEnds = new ConcurrentHashMap<>();

    boolean anyUserLimit;
    boolean anyCodes;

    Index(Items items) {
      present =
          IntStream.rangeClosed(1, items.size).filter(no -> !items.get(no).removed()).toArray();
      for (int no : present) {
        numbers.put(items.get(no).id(), no);
        anyUserLimit |= items.get(no).spec().userLimit() != null;
        anyCodes |= items.get(no).spec().codes();
      }
    }
  }

  private Items(ItemState[][] chunks, int size, long held, long claims, @Nullable Index same) {
    this.chunks = chunks;
    this.size = size;
    this.held = held;
    this.claims = claims;
    this.index = same != null ? same : new Index(this);
  }

  /** Returns these items with some replaced or added. */
  public Items with(Collection<ItemState> changed) {
    if (changed.isEmpty()) {
      return this;
    }
    int newSize = size;
    for (ItemState item : changed) {
      newSize = Math.max(newSize, item.no());
    }
    ItemState[][] copy = Arrays.copyOf(chunks, (newSize + CHUNK - 1) / CHUNK);
    long newHeld = held;
    long newClaims = claims;
    boolean sameIndex = newSize == size;
    for (ItemState item : changed) {
      int c = (item.no() - 1) / CHUNK;
      int length = Math.min(CHUNK, newSize - c * CHUNK);
      if (c >= chunks.length ? copy[c] == null : copy[c] == chunks[c]) {
        copy[c] = c >= chunks.length ? new ItemState[length] : Arrays.copyOf(chunks[c], length);
      }
      ItemState old = copy[c][(item.no() - 1) % CHUNK];
      copy[c][(item.no() - 1) % CHUNK] = item;
      newHeld += item.counts().held() - (old == null ? 0 : old.counts().held());
      newClaims += item.counts().claims() - (old == null ? 0 : old.counts().claims());
      sameIndex = sameIndex && old != null && indexedAlike(old, item);
    }
    return new Items(copy, newSize, newHeld, newClaims, sameIndex ? index : null);
  }

  private static boolean indexedAlike(ItemState a, ItemState b) {
    return a.removed() == b.removed()
        && Objects.equals(a.spec().userLimit(), b.spec().userLimit())
        && ItemState.odds(a.spec(), null) == ItemState.odds(b.spec(), null)
        && a.spec().tiers().equals(b.spec().tiers());
  }

  /** Returns the highest number, which may be that of a removed item. */
  public int size() {
    return size;
  }

  public ItemState get(int no) {
    return chunks[(no - 1) / CHUNK][(no - 1) % CHUNK];
  }

  public @Nullable ItemState find(String id) {
    Integer no = index.numbers.get(id);
    return no == null ? null : get(no);
  }

  /** Returns the items that were not removed. */
  public Stream<ItemState> present() {
    return Arrays.stream(index.present).mapToObj(this::get);
  }

  /** Returns the specs of those, in a list of the caller's own. */
  public List<ItemSpec> specs() {
    return present().map(ItemState::spec).collect(Collectors.toCollection(ArrayList::new));
  }

  /** Returns the number of the item whose range holds a roll, or 0. */
  public int ownerOf(int roll, @Nullable String tier) {
    long[] ends =
        index.rangeEnds.computeIfAbsent(requireNonNullElse(tier, ""), unused -> rangeEnds(tier));
    int low = 0;
    int high = ends.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ends[middle] > roll) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low == ends.length ? 0 : index.present[low];
  }

  private long[] rangeEnds(@Nullable String tier) {
    long[] ends = present().mapToLong(item -> ItemState.odds(item.spec(), tier)).toArray();
    for (int i = 1; i < ends.length; i++) {
      ends[i] += ends[i - 1];
    }
    return ends;
  }

  public boolean anyUserLimit() {
    return index.anyUserLimit;
  }

  public boolean anyCodes() {
    return index.anyCodes;
  }

  public long held() {
    return held;
  }

  public long claims() {
    return claims;
  }

  /** Returns the available units of all. It costs by the item. */
  public long available(Settings settings, long now) {
    long units = 0;
    for (int no : index.present) {
      units += get(no).available(settings, now);
    }
    return units;
  }

  /** Returns the items as callers see them at a time. Each is worked out when it is asked for. */
  public List<Item> at(Settings settings, long now) {
    class AsSeen extends AbstractList<Item> implements RandomAccess {
      @Override
      public Item get(int i) {
        return Items.this.get(index.present[i]).at(settings, now);
      }

      @Override
      public int size() {
        return index.present.length;
      }
    }
    return new AsSeen();
  }
}
