package dev.doorbuster.internal.model;

import dev.doorbuster.Code;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An item and its counts at one version. */
public final class ItemState implements Item {
  private final int no;
  private final ItemSpec spec;
  private final long held;
  private final long sold;
  private final long claims;

  /** Made once for a whole crowd. A race only makes it twice. */
  private @Nullable Refusal soldOut;

  /** Items are numbered from 1, in the order in which they were added. */
  public ItemState(int no, ItemSpec spec, long held, long sold, long claims) {
    this.no = no;
    this.spec = spec;
    this.held = held;
    this.sold = sold;
    this.claims = claims;
  }

  public int no() {
    return no;
  }

  @Override
  public ItemSpec spec() {
    return spec;
  }

  @Override
  public long held() {
    return held;
  }

  @Override
  public long sold() {
    return sold;
  }

  @Override
  public long claims() {
    return claims;
  }

  public ItemState plus(long moreHeld, long moreSold, long moreClaims) {
    return new ItemState(no, spec, held + moreHeld, sold + moreSold, claims + moreClaims);
  }

  public ItemState with(ItemSpec changed) {
    return new ItemState(no, changed, held, sold, claims);
  }

  public Refusal soldOut() {
    Refusal refusal = soldOut;
    if (refusal == null) {
      String left = available() == 0 ? " is sold out" : " has only " + available() + " left";
      refusal =
          new Refusal(
              Code.SOLD_OUT,
              "item " + Inputs.quote(id()) + left,
              null,
              available(),
              held,
              Duration.ZERO);
      soldOut = refusal;
    }
    return refusal;
  }

  /** Returns how many of the rolls an item owns. */
  public static int odds(ItemSpec spec) {
    BigDecimal probability = spec.probability();
    return probability == null ? 0 : probability.movePointRight(9).intValueExact();
  }

  /** Returns a spec with the details of another, and this stock. */
  public static ItemSpec restocked(ItemSpec spec, long stock) {
    return ItemSpec.of(spec.id(), stock)
        .withName(spec.name())
        .withUserLimit(spec.userLimit())
        .withProbability(spec.probability());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ItemState stock
        && no == stock.no
        && spec.equals(stock.spec)
        && held == stock.held
        && sold == stock.sold
        && claims == stock.claims;
  }

  @Override
  public int hashCode() {
    return Objects.hash(no, spec, held, sold, claims);
  }

  @Override
  public String toString() {
    return "Item[" + id() + ", stock=" + stock() + ", held=" + held + ", sold=" + sold + "]";
  }
}
