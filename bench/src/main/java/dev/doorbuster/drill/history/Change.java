package dev.doorbuster.drill.history;

import org.jspecify.annotations.Nullable;

/**
 * One entry in a campaign's sequence.
 *
 * @param key the key of the request that caused it; empty if none did, as with an expiry
 * @param item with {@code delta}, a change of stock or a prize's new rolls
 * @param delta also a refund's units
 */
public record Change(
    long seq,
    String type,
    long atMicros,
    String key,
    @Nullable Grant claim,
    @Nullable Spin draw,
    String item,
    long delta,
    @Nullable Turn entry) {
  public Change(
      long seq,
      String type,
      long atMicros,
      String key,
      @Nullable Grant claim,
      @Nullable Spin draw,
      String item,
      long delta) {
    this(seq, type, atMicros, key, claim, draw, item, delta, null);
  }

  /** Returns the item whose units or line it changes; empty if none. */
  public String itemTouched() {
    return claim != null ? claim.item() : entry != null ? entry.item() : item;
  }

  /** Tells whether it adds a line to a basket that was made before. */
  public boolean joinsBasket() {
    return type.equals("claim.held") && key.isEmpty() && claim != null && !claim.basket().isEmpty();
  }

  /** Tells whether it is the pause that the nodes make when they cannot put commits back. */
  public boolean stopsForLoss() {
    return type.equals("campaign.paused") && key.startsWith(Loss.REASON);
  }
}
