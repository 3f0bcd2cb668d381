package dev.doorbuster.internal.proof;

import dev.doorbuster.internal.model.Inputs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The prizes in their order, their stock, and the range of rolls that each owns. */
final class Wheel {
  private final Map<String, Prize> prizes = new LinkedHashMap<>();
  private final TreeMap<Long, Prize> byLastRoll = new TreeMap<>();
  private long rollsOwned;
  private boolean fixed;

  void add(LineFields item) {
    Prize prize = new Prize(item);
    checkNotFixed("the list of prizes");
    if (prizes.putIfAbsent(prize.id, prize) != null) {
      throw new Wrong("item " + LineFields.show(prize.id) + " is there already");
    }
    if (prizes.size() > Inputs.ITEMS_MAX) {
      throw new Wrong("a campaign has at most " + Inputs.ITEMS_MAX + " items");
    }
    own(prize.rolls);
  }

  void edit(LineFields item) {
    Prize edited = new Prize(item);
    Prize prize = named(edited.id);
    item.expectCount("stock", prize.stock);
    if (edited.rolls != prize.rolls) {
      checkNotFixed("a probability");
      own(edited.rolls - prize.rolls);
      prize.rolls = edited.rolls;
    }
    prize.userLimit = edited.userLimit;
  }

  void adjust(LineFields line) {
    Prize prize = named(line.text("item"));
    prize.stock += line.signed("delta");
    line.expectCount("stock", prize.stock);
    if (prize.available() < 0) {
      throw new Wrong("the stock falls below the " + (prize.held + prize.sold) + " units won");
    }
  }

  /** Returns the prize that owns a roll, if any. From now on the odds are fixed. */
  @Nullable Prize spin(long roll) {
    if (!fixed) {
      fixed = true;
      long end = 0;
      for (Prize prize : prizes.values()) {
        end += prize.rolls;
        if (prize.rolls > 0) {
          byLastRoll.put(end - 1, prize);
        }
      }
    }
    Map.Entry<Long, Prize> range = byLastRoll.ceilingEntry(roll);
    return range == null ? null : range.getValue();
  }

  Prize named(String id) {
    Prize prize = prizes.get(id);
    if (prize == null) {
      throw new Wrong("there is no item " + LineFields.show(id));
    }
    return prize;
  }

  void checkNotFixed(String what) {
    if (fixed) {
      throw new Wrong(what + " changes after the first draw");
    }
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

  private void own(int rolls) {
    rollsOwned += rolls;
    if (rollsOwned > RevealedSeed.ROLLS) {
      throw new Wrong("the probabilities sum to more than 1");
    }
  }
}
