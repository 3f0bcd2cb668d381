package dev.doorbuster.drill.load;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Terms;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;

/** Someone who adds and removes stock, and pauses and resumes, in the thick of the sale. */
final class Operator {
  private final Api api;
  private final Random random;
  private final Set<String> perhapsPaused = new HashSet<>();

  Operator(Api api, Random random) {
    this.api = api;
    this.random = random;
  }

  void step() {
    Terms terms = Campaigns.ALL.get(random.nextInt(Campaigns.ALL.size()));
    String campaign = terms.campaign();
    if (perhapsPaused.contains(campaign)) {
      if (send(Request.of(Op.RESUME, campaign, api.newKey())).succeeded()) {
        perhapsPaused.remove(campaign);
      }
    } else if (random.nextInt(25) == 0) {
      perhapsPaused.add(campaign);
      send(Request.of(Op.PAUSE, campaign, api.newKey()));
    } else {
      String item = terms.lots().get(random.nextInt(terms.lots().size())).item();
      long delta = random.nextInt(4) == 0 ? -1 - random.nextInt(4) : 1 + random.nextInt(8);
      Request adjustment = Request.adjust(campaign, api.newKey(), item, delta);
      if (send(adjustment).undecided() || random.nextInt(5) == 0) {
        send(adjustment);
      }
    }
  }

  private Answer send(Request request) {
    return api.send(request, random.nextInt(api.nodes()), Api.PATIENCE);
  }
}
