package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Limit;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Seed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The counters behind all limits, as one transaction sees them. */
public final class Counters {
  /** A counter, and the most that it may reach. A userLimit has no {@code limit}. */
  public record Allowance(CounterKey counter, long max, @Nullable Limit limit) {}

  private final WorkingSet work;
  private final Map<CounterKey, Long> stored = new HashMap<>();
  private final Map<CounterKey, Long> added = new HashMap<>();
  private Seed.@Nullable Hasher hasher;

  Counters(WorkingSet work) {
    this.work = work;
  }

  public void load(CounterKey counter, long units) {
    stored.put(counter, units);
  }

  /** Returns what is to be added to the counters of limits. */
  public Map<CounterKey, Long> added() {
    return added;
  }

  /** Hashes the identities that some limit names, and leaves out the others. */
  public Holder holder(String user, Map<String, String> identities) {
    Seed salt = work.extras().scopes().salt();
    if (identities.isEmpty() || salt == null) {
      return new Holder(user, Map.of());
    }
    hasher = hasher == null ? salt.hasher() : hasher;
    Map<String, String> hashes = new TreeMap<>();
    for (Limit limit : work.settings().limits()) {
      String value = identities.get(limit.per());
      if (value != null) {
        hashes.put(limit.per(), hasher.identity(limit.per(), value));
      }
    }
    return new Holder(user, hashes);
  }

  /** Throws unless a request has every identity that the limits on an item need. */
  void expectIdentities(Holder holder, ItemState item) {
    for (Limit limit : work.settings().limits()) {
      if (covers(limit, item) && holder.under(limit) == null) {
        throw DoorbusterException.invalid(
            "identities." + limit.per(),
            "is missing: the limit %s needs it",
            Inputs.quote(limit.id()));
      }
    }
  }

  /** Returns all that bounds a holder's units of an item today, in the order of their refusals. */
  public List<Allowance> allowances(Holder holder, ItemState item) {
    return allowances(holder, item, work.now());
  }

  /** The same for the day of another time, such as that of an imported claim. */
  List<Allowance> allowances(Holder holder, ItemState item, long at) {
    Long userLimit = work.settings().userLimit();
    Long itemLimit = item.spec().userLimit();
    if (userLimit == null && itemLimit == null && work.settings().limits().isEmpty()) {
      return List.of();
    }
    List<Allowance> all = new ArrayList<>(2);
    if (userLimit != null && !work.isFallback(item.id())) {
      all.add(new Allowance(new CounterKey(0, holder.user(), 0), userLimit, null));
    }
    if (itemLimit != null) {
      all.add(new Allowance(new CounterKey(-item.no(), holder.user(), 0), itemLimit, null));
    }
    for (Limit limit : work.settings().limits()) {
      if (covers(limit, item) && holder.under(limit) != null) {
        all.add(allowance(holder, limit, limit.daily() ? work.dayOf(at) : 0));
      }
    }
    return all;
  }

  /** Returns those that bound the units which a holder's entries may wait for. */
  public List<Allowance> waitingAllowances(Holder holder, ItemState item) {
    List<Allowance> all = new ArrayList<>();
    for (Limit limit : work.settings().limits()) {
      // A user has one waiting entry for an item, which needs no counter.
      if (covers(limit, item) && holder.identities().containsKey(limit.per())) {
        all.add(allowance(holder, limit, -item.no()));
      }
    }
    return all;
  }

  public Allowance allowance(Holder holder, Limit limit, long period) {
    CounterKey counter = new CounterKey(scope(limit), requireNonNull(holder.under(limit)), period);
    return new Allowance(counter, limit.max(), limit);
  }

  /** Tells whether an allowance counts another item's units too. */
  boolean counts(Allowance allowance, ItemState other) {
    return allowance.limit != null
        ? covers(allowance.limit, other)
        : allowance.counter.scope() == 0;
  }

  private boolean covers(Limit limit, ItemState item) {
    return limit.tag() == null
        ? !work.isFallback(item.id())
        : item.spec().tags().contains(limit.tag());
  }

  private long scope(Limit limit) {
    return requireNonNull(work.extras().scopes().numbers().get(limit.id()));
  }

  long count(CounterKey counter) {
    if (!counter.ofAccount()) {
      return stored.getOrDefault(counter, 0L) + added.getOrDefault(counter, 0L);
    }
    Account account = work.account(counter.identity());
    return counter.scope() == 0 ? account.totals().units() : account.units((int) -counter.scope());
  }

  /** Returns the charges for the limits among some allowances. */
  static List<Charge> charges(List<Allowance> allowances) {
    List<Charge> charges = List.of();
    for (Allowance allowance : allowances) {
      if (allowance.limit != null) {
        charges = charges.isEmpty() ? new ArrayList<>() : charges;
        charges.add(new Charge(allowance.counter.scope(), allowance.counter.period()));
      }
    }
    return charges;
  }

  /** Adds a row's units to the counters of limits that it is charged to, or takes them off. */
  void apply(ClaimRow row, int sign) {
    if (!row.charges().isEmpty()) {
      forEachCharge(row, (counter, units) -> added.merge(counter, sign * units, Long::sum));
    }
  }

  /** Passes on what a row, as it stands, adds to each counter. A removed limit has none. */
  public void forEachCharge(ClaimRow row, BiConsumer<CounterKey, Long> action) {
    for (Limit limit : work.settings().limits()) {
      Charge charge = chargeOf(row, limit);
      if (charge != null) {
        action.accept(allowance(row.holder(), limit, charge.period()).counter, row.counted(limit));
      }
    }
  }

  @Nullable Charge chargeOf(ClaimRow row, Limit limit) {
    long scope = scope(limit);
    return row.charges().stream().filter(charge -> charge.scope() == scope).findAny().orElse(null);
  }

  /** Returns the refusal for more units than an allowance has left, or null. */
  @Nullable Refusal over(Allowance allowance, ItemState item, long more) {
    long count = count(allowance.counter);
    return count + more <= allowance.max ? null : refusal(allowance, item, count);
  }

  static Refusal refusal(Allowance allowance, ItemState item, long count) {
    Limit limit = allowance.limit;
    String what =
        limit != null
            ? "the limit " + Inputs.quote(limit.id())
            : allowance.counter.scope() == 0 ? "the campaign" : "item " + Inputs.quote(item.id());
    String who = limit == null ? Limit.USER : limit.per();
    return Refusal.overLimit(
        item.id(),
        limit == null ? null : limit.id(),
        what + " allows a " + who + " " + allowance.max + ", and this " + who + " has " + count);
  }
}
