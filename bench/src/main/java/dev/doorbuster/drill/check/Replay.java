package dev.doorbuster.drill.check;

import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger;
import dev.doorbuster.drill.history.Spin;
import dev.doorbuster.drill.history.Terms;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A campaign's state at every version, worked out from its terms and its changes alone. */
final class Replay {
  static final String OPEN = "open";
  static final String PAUSED = "paused";
  static final String ENDED = "ended";
  static final String NO_CLAIM = "none";

  /** What is counted. The fallback prize is left out of {@code USER_UNITS}. */
  private enum Count {
    AVAILABLE,
    USER_UNITS,
    USER_ITEM_UNITS,
    USER_DRAWS
  }

  private record Counter(Count count, String user, String item) {}

  private final Terms terms;
  private final Timeline<String> state = new Timeline<>(OPEN);
  private final Map<Counter, Timeline<Long>> counters = new HashMap<>();
  private final Map<String, Timeline<String>> claimStates = new HashMap<>();
  private final Map<String, Grant> claims = new HashMap<>();
  private final Map<String, Spin> draws = new HashMap<>();
  private final Map<String, Change> firstChanges = new HashMap<>();

  Replay(Ledger ledger) {
    terms = ledger.terms();
    terms.lots().forEach(lot -> available(lot.item()).set(0, lot.stock()));
    ledger.changes().forEach(this::apply);
  }

  Terms terms() {
    return terms;
  }

  Timeline<String> state() {
    return state;
  }

  Timeline<Long> available(String item) {
    return counter(Count.AVAILABLE, "", item);
  }

  Timeline<Long> units(String user) {
    return counter(Count.USER_UNITS, user, "");
  }

  Timeline<Long> units(String user, String item) {
    return counter(Count.USER_ITEM_UNITS, user, item);
  }

  Timeline<Long> drawsMade(String user) {
    return counter(Count.USER_DRAWS, user, "");
  }

  Timeline<String> claimState(String id) {
    return claimStates.computeIfAbsent(id, unused -> new Timeline<>(NO_CLAIM));
  }

  /** Returns the claims by id, as their last changes left them. */
  Map<String, Grant> claims() {
    return claims;
  }

  @Nullable Spin draw(String key) {
    return draws.get(key);
  }

  @Nullable Change firstChange(String key) {
    return firstChanges.get(key);
  }

  /** Tells whether, at one of the versions, a limit bars the user from so many more units. */
  boolean overLimit(String user, String item, long more, Versions versions) {
    return units(user, item).ever(versions, units -> units + more > terms.lot(item).userLimit())
        || (!item.equals(terms.fallback())
            && units(user).ever(versions, units -> units + more > terms.userLimit()));
  }

  private void apply(Change change) {
    long seq = change.seq();
    firstChanges.putIfAbsent(change.key(), change);
    switch (change.type()) {
      case "campaign.paused" -> state.set(seq, PAUSED);
      case "campaign.resumed" -> state.set(seq, OPEN);
      case "campaign.ended" -> state.set(seq, ENDED);
      case "item.adjusted" -> add(available(change.item()), seq, change.delta());
      default -> {}
    }
    if (change.draw() != null) {
      draws.putIfAbsent(change.key(), change.draw());
      add(drawsMade(change.draw().user()), seq, 1);
    }
    if (change.claim() != null) {
      apply(seq, change.claim());
    }
  }

  private void apply(long seq, Grant claim) {
    Grant before = claims.put(claim.id(), claim);
    long taken = claim.units() - (before == null ? 0 : before.units());
    claimState(claim.id()).set(seq, claim.state());
    add(available(claim.item()), seq, -taken);
    add(units(claim.user(), claim.item()), seq, taken);
    if (!claim.item().equals(terms.fallback())) {
      add(units(claim.user()), seq, taken);
    }
  }

  private Timeline<Long> counter(Count count, String user, String item) {
    return counters.computeIfAbsent(new Counter(count, user, item), unused -> new Timeline<>(0L));
  }

  private static void add(Timeline<Long> counter, long seq, long delta) {
    counter.set(seq, counter.last() + delta);
  }
}
