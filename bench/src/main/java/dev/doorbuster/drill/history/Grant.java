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
    long expiresAtMicros,
    long refunded,
    String basket,
    String entry,
    List<String> codes) {

  public static final String HELD = "held";
  public static final String CONFIRMED = "confirmed";
  public static final String CANCELLED = "cancelled";
  public static final String EXPIRED = "expired";

  /** Makes one with no codes, as every claim in a change is. */
  public Grant(
      String id,
      String user,
      String key,
      String item,
      long quantity,
      String state,
      long expiresAtMicros,
      long refunded,
      String basket,
      String entry) {
    this(id, user, key, item, quantity, state, expiresAtMicros, refunded, basket, entry, List.of());
  }

  /** Makes one that stands alone, with nothing refunded. */
  public Grant(
      String id,
      String user,
      String key,
      String item,
      long quantity,
      String state,
      long expiresAtMicros) {
    this(id, user, key, item, quantity, state, expiresAtMicros, 0, "", "");
  }

  /** Returns the units that it takes from the stock in its present state. */
  public long units() {
    return state.equals(HELD) || state.equals(CONFIRMED) ? quantity - refunded : 0;
  }

  public Grant in(String newState) {
    return new Grant(
        id, user, key, item, quantity, newState, expiresAtMicros, refunded, basket, entry);
  }

  /** Tells whether it is confirmed, or was until its refund. */
  public boolean paid() {
    return state.equals(CONFIRMED) || refunded > 0;
  }

  /** Compares what never changes in a claim. The quantity of a basket's line can. */
  public boolean sameClaimAs(Grant other) {
    return (quantity == other.quantity || !basket.isEmpty())
        && List.of(id, user, key, item, basket, entry)
            .equals(
                List.of(other.id, other.user, other.key, other.item, other.basket, other.entry));
  }
}
