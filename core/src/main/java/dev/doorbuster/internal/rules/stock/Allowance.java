package dev.doorbuster.internal.rules.stock;

import dev.doorbuster.Inputs;
import dev.doorbuster.Kind;
import dev.doorbuster.Limit;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.Charge;
import dev.doorbuster.internal.rules.CounterKey;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import java.util.Map;

/** A bound on the units that one holder can have. */
public sealed interface Allowance {
  long max();

  /** Returns the units that are under it now. */
  long used(Draft draft);

  /** Tells whether an item's units are under it. */
  boolean covers(Draft draft, ItemState item);

  /** Names what {@link #used} will look at, beside the user's totals. */
  void declare(Needs needs, Draft draft);

  /** Returns the refusal of a request for an item that would pass it. */
  Refusal refusal(Draft draft, ItemState item);

  /** The campaign's userLimit. */
  record OfCampaign(String user, long max) implements Allowance {
    @Override
    public long used(Draft draft) {
      return draft.rows().account(user).totals().units();
    }

    @Override
    public boolean covers(Draft draft, ItemState item) {
      return !draft.isFallback(item.id());
    }

    @Override
    public void declare(Needs needs, Draft draft) {}

    @Override
    public Refusal refusal(Draft draft, ItemState item) {
      return Refusal.overLimit(
          item.id(), null, detail("the campaign", Limit.USER, max, used(draft)));
    }
  }

  /** An item's userLimit. */
  record OfItem(String user, int itemNo, long max) implements Allowance {
    @Override
    public long used(Draft draft) {
      Account account = draft.rows().account(user);
      Map<Integer, Long> stored = account.stored() ? draft.get(lookup(draft)) : null;
      return (stored == null ? 0 : stored.getOrDefault(itemNo, 0L))
          + account.moreItemUnits().getOrDefault(itemNo, 0L);
    }

    @Override
    public boolean covers(Draft draft, ItemState item) {
      return item.no() == itemNo;
    }

    @Override
    public void declare(Needs needs, Draft draft) {
      needs.addFor(user, lookup(draft));
    }

    /** A draw may win any item, so it reads the user's units of them all. */
    private ItemUnits lookup(Draft draft) {
      return new ItemUnits(user, draft.settings().kind() == Kind.DRAW ? ItemUnits.ALL : itemNo);
    }

    @Override
    public Refusal refusal(Draft draft, ItemState item) {
      String what = "item " + Inputs.quote(item.id());
      return Refusal.overLimit(item.id(), null, detail(what, Limit.USER, max, used(draft)));
    }
  }

  /** One of the campaign's limits, for one holder and period. */
  record Shared(Limit limit, CounterKey counter) implements Allowance {
    @Override
    public long max() {
      return limit.max();
    }

    @Override
    public long used(Draft draft) {
      return draft.counted(counter);
    }

    @Override
    public boolean covers(Draft draft, ItemState item) {
      return Allowances.covers(draft, limit, item);
    }

    @Override
    public void declare(Needs needs, Draft draft) {
      if (limit.per().equals(Limit.USER)) {
        needs.addFor(counter.identity(), counter);
      } else {
        needs.add(counter);
      }
    }

    @Override
    public Refusal refusal(Draft draft, ItemState item) {
      String what = "the limit " + Inputs.quote(limit.id());
      return Refusal.overLimit(
          item.id(), limit.id(), detail(what, limit.per(), max(), used(draft)));
    }

    Charge charge() {
      return new Charge(counter.scope(), counter.period());
    }
  }

  /** The units that are stored for a user with totals, by item: of one item, or of {@link #ALL}. */
  record ItemUnits(String user, int itemNo) implements Lookup<Map<Integer, Long>> {
    public static final int ALL = 0;
  }

  private static String detail(String what, String who, long max, long used) {
    return what + " allows each " + who + " " + max + ", and this " + who + " has " + used;
  }
}
