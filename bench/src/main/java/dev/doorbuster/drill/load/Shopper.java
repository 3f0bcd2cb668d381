package dev.doorbuster.drill.load;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Lot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;

/** A shop's back end at work: it buys and draws, repeats itself, settles, refunds or forgets. */
final class Shopper {
  private static final int MEMORY_MAX = 24;
  private static final int REGULARS = 30;
  private static final int STEPS_PER_GENERATION = 50;
  private static final Duration IMPATIENCE = Duration.ofMillis(20);
  private static final List<Op> ON_CLAIMS =
      List.of(
          Op.CONFIRM,
          Op.CONFIRM,
          Op.CONFIRM,
          Op.CONFIRM,
          Op.CONFIRM_LATE,
          Op.CONFIRM_LATE,
          Op.CANCEL,
          Op.CANCEL,
          Op.REFUND,
          Op.EXTEND,
          Op.PART_REFUND,
          Op.PART_REFUND,
          Op.WRITE_OFF);
  private static final List<Op> ON_BASKETS =
      List.of(
          Op.CONFIRM_BASKET,
          Op.CONFIRM_BASKET,
          Op.CANCEL_BASKET,
          Op.EXTEND_BASKET,
          Op.CHANGE_BASKET);

  /** A request, and its answer, which has a claim or an entry. */
  private record Purchase(Request request, Answer answer) {}

  private final Api api;
  private final List<Terms> campaigns;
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
  Shopper(
      Api api, List<Terms> campaigns, Random random, int home, AtomicReference<Request> latest) {
    this.api = api;
    this.campaigns = campaigns;
    this.random = random;
    this.home = home;
    this.latest = latest;
  }

  void step() {
    steps++;
    int dice = random.nextInt(100);
    if (dice < 50 || purchases.isEmpty()) {
      Request request = newRequest();
      latest.set(request);
      buy(request);
      if (request.op() == Op.BASKET
          && !purchases.isEmpty()
          && purchases.get(0).request().equals(request)) {
        // Holds are short, and a cart can change only while it is held.
        api.send(
            change(request.target(), purchases.get(0).answer().claims().get(0).basket()),
            home,
            Api.PATIENCE);
      }
    } else if (dice < 57) {
      buy(Objects.requireNonNull(latest.get()));
    } else if (dice < 67) {
      buy(anyPurchase().request()); // That is also how it learns of an offer to an entry.
    } else {
      Request step = stepOn(anyPurchase());
      Answer answer = api.send(step, home, Api.PATIENCE);
      if (Wire.idempotent(step.op()) && (answer.undecided() || random.nextBoolean())) {
        api.send(step, (home + 1) % api.nodes(), Api.PATIENCE);
      }
    }
  }

  private void buy(Request request) {
    // Now and then it hangs up early, and so repeats a call that is still under way.
    Answer answer = api.send(request, home, random.nextInt(20) == 0 ? IMPATIENCE : Api.PATIENCE);
    if (answer.undecided()) {
      answer = api.send(request, (home + 1) % api.nodes(), Api.PATIENCE);
    }
    if (!answer.claims().isEmpty() || answer.entry() != null) {
      purchases.add(0, new Purchase(request, answer));
      if (purchases.size() > MEMORY_MAX) {
        purchases.remove(MEMORY_MAX);
      }
    }
  }

  private Request stepOn(Purchase purchase) {
    String campaign = purchase.request().target();
    Answer answer = purchase.answer();
    if (answer.claims().isEmpty()) {
      return Request.settle(
          Op.WITHDRAW, campaign, api.newKey(), Objects.requireNonNull(answer.entry()).id());
    }
    Grant claim = oneOf(answer.claims());
    boolean whole = !claim.basket().isEmpty() && random.nextBoolean();
    Op op = oneOf(whole ? ON_BASKETS : ON_CLAIMS);
    if (op == Op.CHANGE_BASKET) {
      return change(campaign, claim.basket());
    }
    if (op == Op.CONFIRM_BASKET && random.nextBoolean()) {
      return Request.cart(op, campaign, api.newKey(), claim.basket(), purchase.request().lines());
    }
    long amount =
        switch (op) {
          case EXTEND, EXTEND_BASKET -> 2 * Campaigns.HOLD_MILLIS;
          case PART_REFUND, WRITE_OFF -> random.nextInt(4) == 0 ? 2 : 1;
          default -> 0;
        };
    return Request.settle(op, campaign, api.newKey(), whole ? claim.basket() : claim.id(), amount);
  }

  /** Favours the newest, whose holds are still open or just running out. */
  private Purchase anyPurchase() {
    int choices = random.nextInt(3) == 0 ? purchases.size() : Math.min(2, purchases.size());
    return purchases.get(random.nextInt(choices));
  }

  private Request newRequest() {
    Terms terms = oneOf(campaigns);
    String campaign = terms.campaign();
    String key = api.newKey();
    // Strangers are whom a view can refuse; regulars run into their limits.
    String user = random.nextBoolean() ? "stranger-" + key : "顾客-" + regular();
    if (terms.draw()) {
      return (random.nextInt(4) == 0
              ? Request.draws(campaign, key, user, 1 + random.nextInt(3))
              : Request.draw(campaign, key, user))
          .in(random.nextInt(3) == 0 ? Terms.VIP : "");
    }
    String item = oneOf(terms.lots()).item();
    Request request = Request.claim(campaign, key, user, item, quantity());
    if (terms.hasLine() && random.nextBoolean()) {
      request = Request.enter(campaign, key, user, item, quantity());
    } else if (terms.extras().baskets() && random.nextInt(4) > 0) {
      request = Request.basket(campaign, key, user, cart(terms));
    }
    if (terms.extras().startsAtMillis() > 0 && random.nextBoolean()) {
      request = request.in(Terms.VIP);
    }
    // A stranger may come on a device that is not new.
    return terms.extras().caps().isEmpty() ? request : request.from("device-" + regular());
  }

  private Request change(String campaign, String basket) {
    Terms terms =
        campaigns.stream()
            .filter(each -> each.campaign().equals(campaign))
            .findFirst()
            .orElseThrow();
    return Request.cart(Op.CHANGE_BASKET, campaign, api.newKey(), basket, cart(terms));
  }

  private Map<String, Long> cart(Terms terms) {
    List<Lot> lots = new ArrayList<>(terms.lots());
    Collections.shuffle(lots, random);
    Map<String, Long> lines = new LinkedHashMap<>();
    lots.subList(0, 1 + random.nextInt(lots.size()))
        .forEach(lot -> lines.put(lot.item(), quantity()));
    return lines;
  }

  private int regular() {
    return steps / STEPS_PER_GENERATION * REGULARS + random.nextInt(REGULARS);
  }

  private long quantity() {
    return random.nextInt(3) == 0 ? 2 + random.nextInt(2) : 1;
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
