package dev.doorbuster.drill.load;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Terms;

/**
 * Has a campaign to itself on one node, which therefore decides claims before it takes the lock.
 */
public final class LoneBuyer {
  private static final String ITEM = "pen";

  /** More than the commits running after which a node decides ahead. */
  private static final int BURST = 12;

  public static final Terms TERMS =
      Terms.sale("alone", 0, Terms.UNLIMITED, new Terms.Lot(ITEM, BURST, Terms.UNLIMITED, 0));

  private final Api api;

  LoneBuyer(Api api) {
    this.api = api;
  }

  void step() {
    int granted = 0;
    for (int i = 0; i < BURST; i++) {
      String key = api.newKey();
      Answer answer =
          api.send(Request.claim(TERMS.campaign(), key, "lone-" + key, ITEM, 1), 0, Api.PATIENCE);
      if (!answer.succeeded()) {
        break;
      }
      granted++;
    }
    api.send(
        Request.adjust(TERMS.campaign(), api.newKey(), ITEM, Math.max(1, granted)),
        0,
        Api.PATIENCE);
  }
}
