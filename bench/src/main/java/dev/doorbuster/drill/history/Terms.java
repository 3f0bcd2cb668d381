package dev.doorbuster.drill.history;

import java.util.List;

/** A campaign as the drill set it up. The checker goes by these, not by what the ledger says. */
public record Terms(
    String campaign,
    boolean draw,
    long holdMillis,
    long userLimit,
    long chances,
    String fallback,
    List<Lot> lots) {

  public static final long UNLIMITED = Long.MAX_VALUE;

  /** An item, with its first stock and, in a draw, how many of the billion rolls it owns. */
  public record Lot(String item, long stock, long userLimit, long rolls) {}

  public static Terms sale(String campaign, long holdMillis, long userLimit, Lot... lots) {
    return new Terms(campaign, false, holdMillis, userLimit, UNLIMITED, "", List.of(lots));
  }

  public Lot lot(String item) {
    return lots.stream().filter(lot -> lot.item().equals(item)).findFirst().orElseThrow();
  }
}
