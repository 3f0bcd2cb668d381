package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Spin;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Cap;
import dev.doorbuster.drill.history.Terms.Lot;
import dev.doorbuster.drill.history.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A campaign's state at every version, worked out from its terms and its changes alone. */
final class Replay {
  static final String OPEN = "open";
  static final String PAUSED = "paused";
  static final String ENDED = "ended";
  static final String NO_CLAIM = "none";

  private static final Grant NOT_YET = new Grant("", "", "", "", 0, NO_CLAIM, 0);

  /** What is counted. The fallback prize is left out of {@code USER_UNITS}. */
  private enum Count {
    AVAILABLE,
    ON_SALE,
    ROLLS,
    USER_UNITS,
    USER_ITEM_UNITS,
    USER_DRAWS,
    USER_WAITING,
    DEVICE_WAITING,
    CAP_UNITS
  }

  private record Counter(Count count, String who, String what) {}

  private final Terms terms;
  private final Map<String, Request> requests = new HashMap<>();
  private final Timeline<String> state = new Timeline<>(OPEN);
  private final Timeline<Boolean> drawn;
  private final Map<Counter, Timeline<Long>> counters = new HashMap<>();
  private final Map<String, Timeline<Grant>> claimSteps = new HashMap<>();
  private final Map<String, Grant> claims = new HashMap<>();
  private final Map<String, List<String>> baskets = new HashMap<>();
  private final Map<String, Timeline<Map<String, Long>>> carts = new HashMap<>();
  private final Map<String, Timeline<String>> entryStates = new HashMap<>();
  private final Map<String, Turn> waiting = new HashMap<>();
  private final Map<String, List<Change>> changesByKey = new HashMap<>();

  /** Takes the calls for the devices and tiers, which the ledger does not show. */
  Replay(Ledger ledger, List<Call> calls) {
    terms = ledger.terms();
    drawn = new Timeline<>(!terms.hasLine());
    calls.forEach(call -> requests.put(call.request().key(), call.request()));
    for (Lot lot : terms.lots()) {
      available(lot.item()).set(0, lot.stock());
      onSale(lot.item()).set(0, lot.stock());
      rolls(lot.item()).set(0, lot.rolls());
    }
    ledger.changes().forEach(this::apply);
  }

  Terms terms() {
    return terms;
  }

  Timeline<String> state() {
    return state;
  }

  /** Tells whether no raffle holds the sale back. */
  Timeline<Boolean> drawn() {
    return drawn;
  }

  Timeline<Long> available(String item) {
    return counter(Count.AVAILABLE, "", item);
  }

  /** Returns what a newcomer can have: nothing, while an entry fits what is available. */
  Timeline<Long> onSale(String item) {
    return counter(Count.ON_SALE, "", item);
  }

  Timeline<Long> rolls(String item) {
    return counter(Count.ROLLS, "", item);
  }

  Timeline<Long> drawsMade(String user) {
    return counter(Count.USER_DRAWS, user, "");
  }

  Timeline<Long> userWaiting(String user, String item) {
    return counter(Count.USER_WAITING, user, item);
  }

  Timeline<Long> deviceWaiting(String device, String item) {
    return counter(Count.DEVICE_WAITING, device, item);
  }

  Timeline<Grant> claim(String id) {
    return claimSteps.computeIfAbsent(id, unused -> new Timeline<>(NOT_YET));
  }

  Timeline<String> entryState(String id) {
    return entryStates.computeIfAbsent(id, unused -> new Timeline<>(NO_CLAIM));
  }

  /** Returns the claims by id, as their last changes left them. */
  Map<String, Grant> claims() {
    return claims;
  }

  boolean has(Grant claim) {
    Grant stored = claims.get(claim.id());
    return stored != null && stored.sameClaimAs(claim);
  }

  /** Returns a basket's units by item, leaving out the lines that were cancelled unpaid. */
  Timeline<Map<String, Long>> cart(String basket) {
    return carts.computeIfAbsent(basket, unused -> new Timeline<>(Map.of()));
  }

  /** Counts the items that a user waits for. */
  long awaited(String user, long version) {
    return terms.lots().stream()
        .filter(lot -> userWaiting(user, lot.item()).at(version) > 0)
        .count();
  }

  /** Returns the ids of a basket's claims. */
  List<String> lines(String basket) {
    return baskets.getOrDefault(basket, List.of());
  }

  List<Change> changes(String key) {
    return changesByKey.getOrDefault(key, List.of());
  }

  List<Spin> draws(String key) {
    return changes(key).stream().flatMap(change -> Stream.ofNullable(change.draw())).toList();
  }

  String tier(String key) {
    Request request = requests.get(key);
    return request == null ? "" : request.tier();
  }

  /**
   * Tells whether, at one of the versions, a limit bars so many more units.
   *
   * @param key of the request whose device counts
   * @param again whether expired claims ask for them, which a limit with no refill still counts
   */
  boolean overLimit(
      String user, String key, Map<String, Long> more, boolean again, Versions versions) {
    for (String item : more.keySet()) {
      if (passes(
          counter(Count.USER_ITEM_UNITS, user, item),
          more,
          item::equals,
          terms.lot(item).userLimit(),
          versions)) {
        return true;
      }
    }
    for (Cap cap : terms.extras().caps()) {
      if ((cap.refill() || !again)
          && passes(capUnits(cap, user, key), more, cap.items()::contains, cap.max(), versions)) {
        return true;
      }
    }
    return passes(
        counter(Count.USER_UNITS, user, ""),
        more,
        item -> !item.equals(terms.fallback()),
        terms.userLimit(),
        versions);
  }

  private static boolean passes(
      Timeline<Long> units,
      Map<String, Long> more,
      Predicate<String> counted,
      long max,
      Versions versions) {
    long added =
        more.entrySet().stream()
            .filter(line -> counted.test(line.getKey()))
            .mapToLong(Map.Entry::getValue)
            .sum();
    return more.keySet().stream().anyMatch(counted)
        && units.ever(versions, then -> then + added > max);
  }

  private void apply(Change change) {
    long seq = change.seq();
    changesByKey.computeIfAbsent(change.key(), unused -> new ArrayList<>()).add(change);
    switch (change.type()) {
      case "campaign.paused" -> state.set(seq, PAUSED);
      case "campaign.resumed" -> state.set(seq, OPEN);
      case "campaign.ended" -> state.set(seq, ENDED);
      case "raffle.drawn" -> drawn.set(seq, true);
      case "item.adjusted" -> add(available(change.item()), seq, change.delta());
      case "item.edited" -> rolls(change.item()).set(seq, change.delta());
      default -> {}
    }
    if (change.draw() != null) {
      add(drawsMade(change.draw().user()), seq, 1);
    }
    if (change.entry() != null) {
      apply(seq, change.entry());
    }
    if (change.claim() != null) {
      Request cause = requests.get(change.key());
      apply(seq, change.claim(), cause != null && cause.op() == Request.Op.CHANGE_BASKET);
    }
    String item = change.itemTouched();
    long free = available(item).last();
    boolean owed =
        waiting.values().stream()
            .anyMatch(turn -> turn.item().equals(item) && turn.quantity() <= free);
    onSale(item).set(seq, owed ? 0 : free);
  }

  private void apply(long seq, Turn turn) {
    boolean waits = turn.state().equals(Turn.WAITING);
    boolean waited = (waits ? waiting.put(turn.id(), turn) : waiting.remove(turn.id())) != null;
    long units = turn.quantity() * ((waits ? 1 : 0) - (waited ? 1 : 0));
    entryState(turn.id()).set(seq, turn.state());
    add(userWaiting(turn.user(), turn.item()), seq, units);
    add(deviceWaiting(device(turn.key()), turn.item()), seq, units);
  }

  private void apply(long seq, Grant claim, boolean cartChanges) {
    Grant before = claims.put(claim.id(), claim);
    long taken = claim.units() - (before == null ? 0 : before.units());
    claim(claim.id()).set(seq, claim);
    add(available(claim.item()), seq, -taken);
    add(counter(Count.USER_ITEM_UNITS, claim.user(), claim.item()), seq, taken);
    if (!claim.item().equals(terms.fallback())) {
      add(counter(Count.USER_UNITS, claim.user(), ""), seq, taken);
    }
    for (Cap cap : terms.capsOn(claim.item())) {
      add(
          capUnits(cap, claim.user(), claim.key()),
          seq,
          cap.refill() || before == null || cartChanges ? taken : 0);
    }
    if (before == null && !claim.basket().isEmpty()) {
      baskets.computeIfAbsent(claim.basket(), unused -> new ArrayList<>()).add(claim.id());
    }
    if (!claim.basket().isEmpty()) {
      cart(claim.basket())
          .set(
              seq,
              lines(claim.basket()).stream()
                  .map(line -> claim(line).last())
                  .filter(line -> line.paid() || !line.state().equals(Grant.CANCELLED))
                  .collect(Collectors.toMap(Grant::item, Grant::quantity, Long::sum)));
    }
    Turn served = waiting.get(claim.entry());
    if (served != null) {
      apply(seq, served.in(Turn.SERVED));
    }
  }

  private String device(String key) {
    Request request = requests.get(key);
    return request == null ? "" : request.device();
  }

  private Timeline<Long> capUnits(Cap cap, String user, String key) {
    return counter(Count.CAP_UNITS, cap.perDevice() ? device(key) : user, cap.id());
  }

  private Timeline<Long> counter(Count count, String who, String what) {
    return counters.computeIfAbsent(new Counter(count, who, what), unused -> new Timeline<>(0L));
  }

  private static void add(Timeline<Long> counter, long seq, long delta) {
    counter.set(seq, counter.last() + delta);
  }
}
