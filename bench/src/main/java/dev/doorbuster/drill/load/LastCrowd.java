package dev.doorbuster.drill.load;

import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Ledger.Counts;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Lot;
import dev.doorbuster.testkit.Await;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** New buyers, who take and pay for whatever is left. What they cannot get, the checker reports. */
public final class LastCrowd {
  private static final int BUYERS = 12;
  private static final Duration GIVE_UP_AFTER = Duration.ofSeconds(30);
  private static final Duration BETWEEN_WAVES = Duration.ofMillis(50);

  private final Api api;
  private final ExecutorService threads = Executors.newFixedThreadPool(BUYERS);

  private LastCrowd(Api api) {
    this.api = api;
  }

  /**
   * With {@code cancelHolds}, it does not sit out the minute for which holds stand after a move.
   */
  public static void buyEverything(Api api, List<Terms> campaigns, boolean cancelHolds) {
    LastCrowd crowd = new LastCrowd(api);
    try {
      campaigns.stream().filter(Terms::hasLine).forEach(crowd::emptyLine);
      if (cancelHolds) {
        campaigns.forEach(crowd::cancelHolds);
      }
      campaigns.forEach(terms -> terms.lots().forEach(lot -> crowd.buyUp(terms, lot)));
    } finally {
      crowd.threads.shutdown();
    }
  }

  /** Those who wait have gone home, and each would sit on an offer until it ran out. */
  private void emptyLine(Terms terms) {
    Await.until(
        "the line of " + terms.campaign() + " to empty",
        Duration.ofMinutes(2),
        () -> {
          List<String> waiting = api.waiting(terms.campaign());
          waiting.stream()
              .map(id -> Request.settle(Op.WITHDRAW, terms.campaign(), api.newKey(), id))
              .map(
                  request ->
                      CompletableFuture.runAsync(() -> api.send(request, 0, Api.PATIENCE), threads))
              .toList()
              .forEach(CompletableFuture::join);
          return waiting.isEmpty();
        });
  }

  private void cancelHolds(Terms terms) {
    Await.until(
        "the holds of " + terms.campaign() + " to go",
        () -> {
          List<String> held = api.held(terms.campaign());
          held.forEach(
              id ->
                  api.send(
                      Request.settle(Op.CANCEL, terms.campaign(), api.newKey(), id),
                      0,
                      Api.PATIENCE));
          return held.isEmpty();
        });
  }

  private void buyUp(Terms terms, Lot lot) {
    long sold = -1;
    long progressNanos = System.nanoTime();
    while (System.nanoTime() - progressNanos < GIVE_UP_AFTER.toNanos()) {
      Counts counts = counts(terms, lot);
      if (counts.sold() >= counts.stock()) {
        return;
      }
      if (counts.sold() > sold) {
        sold = counts.sold();
        progressNanos = System.nanoTime();
      }
      // In every wave, since a pause whose answer was lost may take effect late.
      api.send(Request.of(Op.RESUME, terms.campaign(), api.newKey()), 0, Api.PATIENCE);
      wave(terms, lot, counts.stock() - counts.sold() - counts.held() + api.nodes());
      Await.pause(BETWEEN_WAVES);
    }
  }

  private Counts counts(Terms terms, Lot lot) {
    List<Counts> read = new ArrayList<>();
    Await.until(
        "the counts of " + lot.item(), () -> read.add(api.counts(terms.campaign(), lot.item())));
    return read.get(0);
  }

  private void wave(Terms terms, Lot lot, long buyers) {
    List<CompletableFuture<Void>> wave = new ArrayList<>();
    for (int buyer = 0; buyer < buyers; buyer++) {
      int node = buyer % api.nodes();
      wave.add(CompletableFuture.runAsync(() -> buy(terms, lot, node), threads));
    }
    wave.forEach(CompletableFuture::join);
  }

  private void buy(Terms terms, Lot lot, int node) {
    String key = api.newKey();
    String user = "last-" + key;
    Request request =
        terms.draw()
            ? Request.draw(terms.campaign(), key, user)
            : Request.claim(terms.campaign(), key, user, lot.item(), 1).from(user);
    List<Grant> claims = api.send(request, node, Api.PATIENCE).claims();
    for (Grant claim : claims.stream().filter(each -> each.state().equals(Grant.HELD)).toList()) {
      api.send(
          Request.settle(Op.CONFIRM_LATE, terms.campaign(), api.newKey(), claim.id()),
          node,
          Api.PATIENCE);
    }
  }
}
