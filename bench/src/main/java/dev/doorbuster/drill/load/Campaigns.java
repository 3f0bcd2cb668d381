package dev.doorbuster.drill.load;

import static dev.doorbuster.drill.history.Terms.UNLIMITED;

import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Cap;
import dev.doorbuster.drill.history.Terms.Lot;
import dev.doorbuster.testkit.Await;
import java.util.List;
import java.util.stream.Stream;

/** What is on offer in a round. Stock is short, so that items sell out again and again. */
public final class Campaigns {
  static final long HOLD_MILLIS = 2_000;

  /** The prize whose odds the operator changes. */
  static final String REPRICED = "watch";

  private static final long RAFFLE_MILLIS = 6_000;
  private static final long PRESALE_MILLIS = 6_000;

  private Campaigns() {}

  /** Opens them. Those with times come last, since a new node's first answer can take seconds. */
  public static List<Terms> open(Api api) {
    Terms first = Terms.sale("instant", 0, UNLIMITED, new Lot("ticket", 20, UNLIMITED, 0));
    api.create(first);
    List<Terms> others = startingAt(System.currentTimeMillis());
    others.forEach(api::create);
    for (Terms terms : others) {
      for (String item : terms.extras().codes()) {
        Request load =
            Request.codes(Request.Op.LOAD_CODES, terms.campaign(), api.newKey(), item, 15);
        Await.until("the first codes", () -> api.send(load, 0, Api.PATIENCE).succeeded());
      }
    }
    return Stream.concat(Stream.of(first), others.stream()).toList();
  }

  private static List<Terms> startingAt(long millis) {
    List<String> goods = List.of("phone", "case", "cable");
    return List.of(
        Terms.sale(
                "line",
                HOLD_MILLIS,
                3,
                new Lot("small", 8, 2, 0),
                new Lot("large", 8, UNLIMITED, 0))
            .with(
                new Terms.Extras(
                    List.of(new Cap("device", List.of("small", "large"), 3, true, true, false)),
                    false,
                    millis + RAFFLE_MILLIS,
                    "",
                    0,
                    List.of(),
                    0,
                    1)),
        Terms.sale(
                "cards",
                HOLD_MILLIS,
                5,
                new Lot("card", 0, 3, 0),
                new Lot("sleeve", 20, UNLIMITED, 0))
            .with(
                new Terms.Extras(
                    List.of(),
                    true,
                    0,
                    "",
                    0,
                    List.of("card"),
                    millis + PRESALE_MILLIS,
                    UNLIMITED)),
        Terms.sale(
            "holds", HOLD_MILLIS, 3, new Lot("phone", 20, 2, 0), new Lot("case", 20, UNLIMITED, 0)),
        Terms.sale(
                "event",
                HOLD_MILLIS,
                UNLIMITED,
                goods.stream().map(item -> new Lot(item, 30, UNLIMITED, 0)).toArray(Lot[]::new))
            .with(
                new Terms.Extras(
                    List.of(
                        new Cap("phones", List.of("phone", "case"), 4, false, true, false),
                        new Cap("device", goods, 7, true, false, true)),
                    true,
                    0,
                    "",
                    0)),
        new Terms(
            "wheel",
            true,
            HOLD_MILLIS,
            2,
            4,
            "coupon",
            List.of(
                new Lot("phone", 8, UNLIMITED, 200_000_000, 0, millis, 1_500),
                new Lot(REPRICED, 5, UNLIMITED, 200_000_000, 400_000_000, millis + 4_000, 0),
                new Lot("mug", 0, UNLIMITED, 300_000_000),
                new Lot("coupon", 10, 2, 0)),
            new Terms.Extras(
                List.of(new Cap("grand", List.of("phone", REPRICED), 1, false, true, true)),
                false,
                0,
                "mug",
                1,
                List.of("mug"),
                0,
                UNLIMITED)));
  }
}
