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
    List<Lot> lots,
    Extras extras) {
  public static final long UNLIMITED = Long.MAX_VALUE;
  public static final String VIP = "vip";

  /**
   * An item, with its first stock and, in a draw, how many of the billion rolls it owns.
   *
   * @param vipRolls how many it owns for that tier; 0 for the same
   * @param startsAtMillis when a prize can first be won; 0 for always
   * @param releaseMillis from then on, one unit comes at a secret moment in each such period
   */
  public record Lot(
      String item,
      long stock,
      long userLimit,
      long rolls,
      long vipRolls,
      long startsAtMillis,
      long releaseMillis) {
    public Lot(String item, long stock, long userLimit, long rolls) {
      this(item, stock, userLimit, rolls, 0, 0, 0);
    }
  }

  /** A limit on the items that have its id as a tag. No day turns in a round. */
  public record Cap(
      String id, List<String> items, long max, boolean perDevice, boolean refill, boolean daily) {}

  /**
   * What a plain sale or wheel lacks.
   *
   * @param closesAtMillis when its raffle closes and is drawn; 0 if it has no line
   * @param guarantee the prize that is owed after {@code misses} draws in vain; empty for none
   * @param codes the items whose units are codes
   * @param startsAtMillis when a sale opens to all but {@link #VIP}; 0 for at once
   */
  public record Extras(
      List<Cap> caps,
      boolean baskets,
      long closesAtMillis,
      String guarantee,
      long misses,
      List<String> codes,
      long startsAtMillis,
      long entriesPerUser) {
    public static final Extras NONE = new Extras(List.of(), false, 0, "", 0);

    public Extras(
        List<Cap> caps, boolean baskets, long closesAtMillis, String guarantee, long misses) {
      this(caps, baskets, closesAtMillis, guarantee, misses, List.of(), 0, UNLIMITED);
    }
  }

  public Terms(
      String campaign,
      boolean draw,
      long holdMillis,
      long userLimit,
      long chances,
      String fallback,
      List<Lot> lots) {
    this(campaign, draw, holdMillis, userLimit, chances, fallback, lots, Extras.NONE);
  }

  public static Terms sale(String campaign, long holdMillis, long userLimit, Lot... lots) {
    return new Terms(campaign, false, holdMillis, userLimit, UNLIMITED, "", List.of(lots));
  }

  public Terms with(Extras more) {
    return new Terms(campaign, draw, holdMillis, userLimit, chances, fallback, lots, more);
  }

  public boolean hasCodes(String item) {
    return extras.codes().contains(item);
  }

  public boolean hasLine() {
    return extras.closesAtMillis() > 0;
  }

  public List<Cap> capsOn(String item) {
    return extras.caps().stream().filter(cap -> cap.items().contains(item)).toList();
  }

  public Lot lot(String item) {
    return lots.stream().filter(lot -> lot.item().equals(item)).findFirst().orElseThrow();
  }
}
