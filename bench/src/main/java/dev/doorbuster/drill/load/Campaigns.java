package dev.doorbuster.drill.load;

import static dev.doorbuster.drill.history.Terms.UNLIMITED;

import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Lot;
import java.util.List;

/** What is on offer in a round. Stock is short, so that items sell out again and again. */
public final class Campaigns {
  private static final long HOLD_MILLIS = 2_000;

  public static final List<Terms> ALL =
      List.of(
          Terms.sale(
              "holds",
              HOLD_MILLIS,
              3,
              new Lot("phone", 20, 2, 0),
              new Lot("case", 20, UNLIMITED, 0)),
          Terms.sale("instant", 0, UNLIMITED, new Lot("ticket", 20, UNLIMITED, 0)),
          new Terms(
              "wheel",
              true,
              HOLD_MILLIS,
              1,
              3,
              "coupon",
              List.of(
                  new Lot("watch", 5, UNLIMITED, 300_000_000),
                  new Lot("mug", 10, UNLIMITED, 400_000_000),
                  new Lot("coupon", 10, 2, 0))));

  private Campaigns() {}
}
