package dev.doorbuster.drill.recipe;

import dev.doorbuster.drill.history.Recorder;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Lot;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;

/** What one shop gets for one schedule: an empty Redis, an empty database and some stock. */
record Stage(
    RedisServer redis, TestDatabase database, long stock, Recorder recorder, boolean narrated) {
  static final String CAMPAIGN = "sale";
  static final String ITEM = "phone";

  Terms terms() {
    return Terms.sale(CAMPAIGN, 0, Terms.UNLIMITED, new Lot(ITEM, stock, Terms.UNLIMITED, 0));
  }

  Request request(String user) {
    return Request.claim(CAMPAIGN, recorder.newKey(), user, ITEM, 1);
  }

  void narrate(String step) {
    if (narrated) {
      System.out.println("      " + step);
    }
  }
}
