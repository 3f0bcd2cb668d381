package dev.doorbuster.drill.history;

import java.util.List;

/** A claim, as an answer or the ledger shows it. With no hold, {@code expiresAtMicros} is 0. */
public record Grant(
    String id,
    String user,
    String key,
    String item,
    long quantity,
    String state,
    long expiresAtMicros) {

  public static final String HELD = "held";
  public static final String CONFIRMED = "confirmed";
  public static final String CANCELLED = "cancelled";
  public static final String EXPIRED = "expired";

  /** Returns the units that it takes from the stock in its present state. */
  public long units() {
    return state.equals(HELD) || state.equals(CONFIRMED) ? quantity : 0;
  }

  public Grant in(String newState) {
    return new Grant(id, user, key, item, quantity, newState, expiresAtMicros);
  }

  /** Compares what never changes in a claim. */
  public boolean sameClaimAs(Grant other) {
    return List.of(id, user, key, item, quantity)
        .equals(List.of(other.id, other.user, other.key, other.item, other.quantity));
  }
}
