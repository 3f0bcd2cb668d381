package dev.doorbuster.drill.load;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;

/** A shop's back end at work: it claims and draws, repeats itself, confirms, cancels or forgets. */
final class Shopper {
  private static final int MEMORY_MAX = 24;
  private static final int REGULARS = 30;
  private static final int STEPS_PER_GENERATION = 50;
  private static final Duration IMPATIENCE = Duration.ofMillis(20);
  private static final List<Op> SETTLEMENTS =
      List.of(
          Op.CONFIRM,
          Op.CONFIRM,
          Op.CONFIRM,
          Op.CONFIRM_LATE,
          Op.CONFIRM_LATE,
          Op.CANCEL,
          Op.CANCEL,
          Op.REFUND);

  private record Purchase(Request request, String claim) {}

  private final Api api;
  private final Random random;
  private final int home;
  private final AtomicReference<Request> latest;
  private final List<Purchase> purchases = new ArrayList<>();
  private int steps;

  /**
   * Makes one that mostly calls its home node, so that one frozen node does not stop all shoppers.
   *
   * @param latest shared by all shoppers, who race each other with the same key
   */
  Shopper(Api api, Random random, int home, AtomicReference<Request> latest) {
    this.api = api;
    this.random = random;
    this.home = home;
    this.latest = latest;
  }

  void step() {
    steps++;
    int dice = random.nextInt(100);
    if (dice < 55 || purchases.isEmpty()) {
      Request request = newRequest();
      latest.set(request);
      buy(request);
    } else if (dice < 63) {
      buy(Objects.requireNonNull(latest.get()));
    } else if (dice < 73) {
      api.send(anyPurchase().request(), home, Api.PATIENCE);
    } else {
      Purchase purchase = anyPurchase();
      Op op = SETTLEMENTS.get(random.nextInt(SETTLEMENTS.size()));
      api.send(
          Request.settle(op, purchase.request().target(), api.newKey(), purchase.claim()),
          home,
          Api.PATIENCE);
    }
  }

  private void buy(Request request) {
    // Now and then it hangs up early, and so repeats a call that is still under way.
    Answer answer = api.send(request, home, random.nextInt(20) == 0 ? IMPATIENCE : Api.PATIENCE);
    if (answer.undecided()) {
      answer = api.send(request, (home + 1) % api.nodes(), Api.PATIENCE);
    }
    if (answer.claim() != null) {
      purchases.add(0, new Purchase(request, answer.claim().id()));
      if (purchases.size() > MEMORY_MAX) {
        purchases.remove(MEMORY_MAX);
      }
    }
  }

  /** Favours the newest, whose holds are still open or just running out. */
  private Purchase anyPurchase() {
    int choices = random.nextInt(3) == 0 ? purchases.size() : Math.min(2, purchases.size());
    return purchases.get(random.nextInt(choices));
  }

  private Request newRequest() {
    Terms terms = Campaigns.ALL.get(random.nextInt(Campaigns.ALL.size()));
    String key = api.newKey();
    // Strangers are whom a view can refuse; regulars run into their limits.
    String user =
        random.nextBoolean()
            ? "stranger-" + key
            : "顾客-" + (steps / STEPS_PER_GENERATION * REGULARS + random.nextInt(REGULARS));
    if (terms.draw()) {
      return Request.draw(terms.campaign(), key, user);
    }
    String item = terms.lots().get(random.nextInt(terms.lots().size())).item();
    return Request.claim(
        terms.campaign(), key, user, item, random.nextInt(4) == 0 ? 2 + random.nextInt(2) : 1);
  }
}
