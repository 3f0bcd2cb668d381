package dev.doorbuster.internal.rules.stock;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.ClaimState;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Limit;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.rules.Charge;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.CounterKey;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.Holder;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Needs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Works out which allowances a request is under, and keeps the counters of limits. */
public final class Allowances {
  private Allowances() {}

  /** Hashes the identities that some limit names, and leaves out the others. */
  public static Holder holder(Draft draft, String user, Map<String, String> identities) {
    Seed salt = identities.isEmpty() ? null : draft.state(LimitScopes.NONE).salt();
    if (salt == null) {
      return new Holder(user, Map.of());
    }
    Map<String, String> hashes = new TreeMap<>();
    for (Limit limit : draft.settings().limits()) {
      String value = identities.get(limit.per());
      if (value != null) {
        hashes.put(limit.per(), draft.hasher(salt).identity(limit.per(), value));
      }
    }
    return new Holder(user, hashes);
  }

  /** Throws unless a request has every identity that the limits on an item need. */
  public static void expectIdentities(Draft draft, Holder holder, ItemState item) {
    for (Limit limit : draft.settings().limits()) {
      if (covers(draft, limit, item) && holder.under(limit) == null) {
        throw DoorbusterException.invalid(
            "identities." + limit.per(),
            "is missing: the limit %s needs it",
            Inputs.quote(limit.id()));
      }
    }
  }

  /** Returns all that bounds a holder's units of an item today, in the order of their refusals. */
  public static List<Allowance> on(Draft draft, Holder holder, ItemState item) {
    return on(draft, holder, item, draft.now());
  }

  /** The same for the day of another time, such as that of an imported claim. */
  static List<Allowance> on(Draft draft, Holder holder, ItemState item, long at) {
    Long userLimit = draft.settings().userLimit();
    Long itemLimit = item.spec().userLimit();
    List<Allowance> all = new ArrayList<>();
    if (userLimit != null && !draft.isFallback(item.id())) {
      all.add(new Allowance.OfCampaign(holder.user(), userLimit));
    }
    if (itemLimit != null) {
      all.add(new Allowance.OfItem(holder.user(), item.no(), itemLimit));
    }
    for (Limit limit : draft.settings().limits()) {
      if (covers(draft, limit, item) && holder.under(limit) != null) {
        all.add(shared(draft, holder, limit, limit.daily() ? draft.dayOf(at) : 0));
      }
    }
    return all;
  }

  /** Returns those that bound the units which a holder's entries may wait for. */
  public static List<Allowance> onWaiting(Draft draft, Holder holder, ItemState item) {
    List<Allowance> all = new ArrayList<>();
    for (Limit limit : draft.settings().limits()) {
      // A user has one waiting entry for an item, which needs no counter.
      if (covers(draft, limit, item) && holder.identities().containsKey(limit.per())) {
        all.add(shared(draft, holder, limit, -item.no()));
      }
    }
    return all;
  }

  /** Tells whether any allowance needs more to be read than a user's totals. */
  public static boolean needReading(Draft draft) {
    return draft.before().items().anyUserLimit() || !draft.settings().limits().isEmpty();
  }

  /** Names the counters that a request for an item is held to. */
  public static void declare(Needs needs, Draft draft, Holder holder, ItemState item) {
    on(draft, holder, item).forEach(allowance -> allowance.declare(needs, draft));
  }

  /** Names a user's counters on all items, since any of them may be won. */
  public static void declareAll(Needs needs, Draft draft, String user) {
    if (draft.before().items().anyUserLimit()) {
      needs.addFor(user, new Allowance.ItemUnits(user, Allowance.ItemUnits.ALL));
    }
    declareLimits(needs, draft, new Holder(user, Map.of()));
  }

  /** Names a holder's counters under all limits, whichever items they cover. */
  static void declareLimits(Needs needs, Draft draft, Holder holder) {
    for (Limit limit : draft.settings().limits()) {
      if (holder.under(limit) != null) {
        shared(draft, holder, limit, limit.daily() ? draft.today() : 0).declare(needs, draft);
      }
    }
  }

  /** Names the counters that a row is held to if it takes units: late, or at its turn. */
  public static void declare(Needs needs, Draft draft, LedgerRow row) {
    if (row instanceof ClaimRow held
        && held.claim().asOf(draft.now()).state() == ClaimState.EXPIRED) {
      declare(needs, draft, row.holder(), draft.item(held.claim().itemNo()));
    } else if (row instanceof EntryRow entered && entered.entry().waiting()) {
      declare(needs, draft, row.holder(), draft.item(entered.entry().itemNo()));
    }
  }

  /** Returns the charges for the limits among some allowances. */
  public static List<Charge> charges(List<Allowance> allowances) {
    return allowances.stream()
        .filter(Allowance.Shared.class::isInstance)
        .map(allowance -> ((Allowance.Shared) allowance).charge())
        .toList();
  }

  /** Adds a row's units to the counters that it is charged to, or takes them off. */
  public static void count(Draft draft, LedgerRow row, int sign) {
    if (!row.charges().isEmpty()) {
      forEachCharge(draft, row, (counter, units) -> draft.count(counter, sign * units));
    }
  }

  /** Passes on what a row, as it stands, adds to each counter. A removed limit has none. */
  public static void forEachCharge(
      Draft draft, LedgerRow row, BiConsumer<CounterKey, Long> action) {
    for (Limit limit : draft.settings().limits()) {
      Charge charge = chargeOf(draft, row, limit);
      if (charge != null) {
        action.accept(
            shared(draft, row.holder(), limit, charge.period()).counter(), row.counted(limit));
      }
    }
  }

  static @Nullable Charge chargeOf(Draft draft, LedgerRow row, Limit limit) {
    long scope = draft.state(LimitScopes.NONE).of(limit);
    return row.charges().stream().filter(charge -> charge.scope() == scope).findAny().orElse(null);
  }

  static boolean covers(Draft draft, Limit limit, ItemState item) {
    return limit.tag() == null
        ? !draft.isFallback(item.id())
        : item.spec().tags().contains(limit.tag());
  }

  private static Allowance.Shared shared(Draft draft, Holder holder, Limit limit, long period) {
    long scope = draft.state(LimitScopes.NONE).of(limit);
    return new Allowance.Shared(
        limit, new CounterKey(scope, requireNonNull(holder.under(limit)), period));
  }
}
