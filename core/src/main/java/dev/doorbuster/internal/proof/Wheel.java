package dev.doorbuster.internal.proof;

import dev.doorbuster.Inputs;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The prizes in their order, their stock, and the range of rolls that each owns in each tier. */
final class Wheel {
  private final Map<String, Prize> prizes = new LinkedHashMap<>();

  /** By tier, or null for none: the owner of each range, by the range's last roll. */
  private final Map<@Nullable String, NavigableMap<Long, Prize>> ranges = new HashMap<>();

  /** How many more rolls are owned in a tier than in none. */
  private final Map<String, Long> moreInTier = new HashMap<>();

  private long rollsOwned;

  void add(Prize prize) {
    if (prizes.putIfAbsent(prize.id, prize) != null) {
      throw new Wrong("item " + LineFields.show(prize.id) + " is there already");
    }
    if (prizes.size() > Inputs.ITEMS_MAX) {
      throw new Wrong("a campaign has at most " + Inputs.ITEMS_MAX + " items");
    }
    replace(Prize.Odds.NONE, prize.spec.odds());
  }

  void edit(Prize prize, Prize.Spec edited) {
    if (prize.everWon && !edited.tags().equals(prize.spec.tags())) {
      throw new Wrong("the tags of a prize change after it was won");
    }
    replace(prize.spec.odds(), edited.odds());
    prize.spec = edited;
  }

  void remove(Prize prize) {
    if (prize.everWon) {
      throw new Wrong("a prize is removed after it was won");
    }
    prizes.remove(prize.id);
    replace(prize.spec.odds(), Prize.Odds.NONE);
  }

  void adjust(LineFields line) {
    Prize prize = named(line.text("item"));
    prize.stock += line.signed("delta");
    line.expectCount("stock", prize.stock);
    if (prize.stock < prize.held + prize.sold) {
      throw new Wrong("the stock falls below the " + (prize.held + prize.sold) + " units won");
    }
  }

  /** Returns the prize that owns a roll, if any. */
  @Nullable Prize spin(long roll, @Nullable String tier) {
    Map.Entry<Long, Prize> range = ranges.computeIfAbsent(tier, this::rangesIn).ceilingEntry(roll);
    return range == null ? null : range.getValue();
  }

  /** Tells whether any roll has an owner, in any tier. */
  boolean hasOdds() {
    return rollsOwned > 0 || !moreInTier.isEmpty();
  }

  Prize named(String id) {
    Prize prize = prizes.get(id);
    if (prize == null) {
      throw new Wrong("there is no item " + LineFields.show(id));
    }
    return prize;
  }

  void checkCounts(List<LineFields> items) {
    if (items.size() != prizes.size()) {
      throw new Wrong("it lists " + items.size() + " items, but there are " + prizes.size());
    }
    int place = 0;
    for (Prize prize : prizes.values()) {
      LineFields item = items.get(place++);
      item.expectText("id", prize.id);
      try {
        item.expectCount("stock", prize.stock);
        item.expectCount("held", prize.held);
        item.expectCount("sold", prize.sold);
      } catch (Wrong e) {
        throw new Wrong("for item " + LineFields.show(prize.id) + ", " + e.getMessage());
      }
    }
  }

  private NavigableMap<Long, Prize> rangesIn(@Nullable String tier) {
    NavigableMap<Long, Prize> byLastRoll = new TreeMap<>();
    long end = 0;
    for (Prize prize : prizes.values()) {
      int rolls = prize.spec.odds().in(tier);
      end += rolls;
      if (rolls > 0) {
        byLastRoll.put(end - 1, prize);
      }
    }
    return byLastRoll;
  }

  private void replace(Prize.Odds from, Prize.Odds to) {
    ranges.clear();
    count(from, -1);
    count(to, 1);
    moreInTier.values().removeIf(more -> more == 0);
    if (rollsOwned > RevealedSeed.ROLLS) {
      throw new Wrong("the probabilities sum to more than 1");
    }
    if (moreInTier.size() > LineFields.NAMES_MAX) {
      throw new Wrong("a campaign has at most " + LineFields.NAMES_MAX + " tiers");
    }
    moreInTier.forEach(
        (tier, more) -> {
          if (rollsOwned + more > RevealedSeed.ROLLS) {
            throw new Wrong(
                "the probabilities in tier " + LineFields.show(tier) + " sum to more than 1");
          }
        });
  }

  private void count(Prize.Odds odds, long sign) {
    rollsOwned += sign * odds.usual();
    odds.byTier()
        .forEach((tier, rolls) -> moreInTier.merge(tier, sign * (rolls - odds.usual()), Long::sum));
  }
}
