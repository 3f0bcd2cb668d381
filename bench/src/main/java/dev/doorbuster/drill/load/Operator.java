package dev.doorbuster.drill.load;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Lot;
import dev.doorbuster.testkit.Await;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Someone who changes stock and odds, and pauses and resumes, in the thick of the sale. */
final class Operator {
  private final Api api;
  private final List<Terms> campaigns;
  private final Random random;
  private final Set<String> perhapsPaused = new HashSet<>();

  private volatile boolean left;

  Operator(Api api, List<Terms> campaigns, Random random) {
    this.campaigns = campaigns;
    this.api = api;
    this.random = random;
  }

  void leave() {
    left = true;
    synchronized (this) {
      for (Terms terms : campaigns) {
        Await.until(
            terms.campaign() + " to resume",
            () -> send(Request.of(Op.RESUME, terms.campaign(), api.newKey())).succeeded());
      }
    }
  }

  synchronized void step() {
    if (left) {
      return;
    }
    Terms terms = campaigns.get(random.nextInt(campaigns.size()));
    String campaign = terms.campaign();
    if (terms.draw() && (perhapsPaused.contains(campaign) || random.nextInt(20) == 0)) {
      send(
          Request.odds(
              campaign,
              api.newKey(),
              Campaigns.REPRICED,
              100_000_000 + random.nextInt(200_000_000)));
    }
    if (perhapsPaused.contains(campaign)) {
      if (send(Request.of(Op.RESUME, campaign, api.newKey())).succeeded()) {
        perhapsPaused.remove(campaign);
      }
    } else if (random.nextInt(25) == 0) {
      perhapsPaused.add(campaign);
      send(Request.of(Op.PAUSE, campaign, api.newKey()));
    } else {
      List<Lot> unpaced = terms.lots().stream().filter(lot -> lot.releaseMillis() == 0).toList();
      String item = unpaced.get(random.nextInt(unpaced.size())).item();
      // A line forms only while units are scarce, and baskets take many.
      int most = terms.hasLine() ? 2 : terms.extras().baskets() ? 12 : 8;
      long delta = random.nextInt(4) == 0 ? -1 - random.nextInt(4) : 1 + random.nextInt(most);
      Request adjustment =
          terms.hasCodes(item)
              ? Request.codes(
                  delta > 0 ? Op.LOAD_CODES : Op.WITHDRAW_CODES,
                  campaign,
                  api.newKey(),
                  item,
                  Math.abs(delta))
              : Request.adjust(campaign, api.newKey(), item, delta);
      if (send(adjustment).undecided() || random.nextInt(5) == 0) {
        send(adjustment);
      }
    }
  }

  private Answer send(Request request) {
    return api.send(request, random.nextInt(api.nodes()), Api.PATIENCE);
  }
}
