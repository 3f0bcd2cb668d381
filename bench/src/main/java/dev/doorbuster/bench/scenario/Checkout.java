package dev.doorbuster.bench.scenario;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.Cancelled;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Payments;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.peer.Queue;
import dev.doorbuster.bench.peer.Recipe;
import dev.doorbuster.bench.peer.SkipLocked;
import dev.doorbuster.bench.stage.Stage;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.LongStream;

/** One hot item, sold as the manual advises: a hold, and then its confirmation or cancellation. */
final class Checkout {
  private static final String CODES = "codes";

  /** More paid orders a second than a machine has been seen to make, so that no trial runs out. */
  private static final int CODES_PER_SECOND = 100_000;

  private static final int CODES_PER_LOAD = 1_000_000;

  private Checkout() {}

  static void run(Stage stage) throws Exception {
    Shop shop = Shop.start(stage);
    Recipe recipe = new Recipe(stage);
    SkipLocked skipLocked = new SkipLocked(stage);
    Queue queue = new Queue(stage);
    stage
        .contest()
        .run(
            Contender.tuned(
                Shop.DOORBUSTER,
                "in flight",
                Shop.IN_FLIGHT,
                inFlight -> pace -> ours(shop, plain(shop), inFlight)),
            Contender.tuned(
                    CODES,
                    "in flight",
                    Shop.IN_FLIGHT,
                    inFlight -> pace -> ours(shop, withCodes(shop, pace, inFlight), inFlight))
                .untimed(),
            Contender.tuned(
                "recipe",
                "threads",
                List.of(2, 4, 8, Recipe.THREADS_MAX),
                threads -> pace -> recipe.open(Shop.PLENTY, threads).checkouts()),
            Contender.tuned(
                "skip_locked",
                "threads",
                List.of(4, 16, 48, SkipLocked.THREADS_MAX),
                threads -> pace -> skipLocked.checkouts(threads, threads, pace)),
            queue.contender(true));
    queue.reportLostWinners();
    Report report = stage.report();
    report.atLeast(
        "rate over the better peer's",
        report.rate(Shop.DOORBUSTER) / Math.max(report.rate("recipe"), report.rate("skip_locked")),
        stage.deployed() ? 12 : 10);
    report.atLeast(
        "rate over the queue's", report.rate(Shop.DOORBUSTER) / report.rate(Queue.NAME), 1);
    report.atLeast(
        "rate with codes over the plain rate",
        report.rate(CODES) / report.rate(Shop.DOORBUSTER),
        0.6);
    report.atMost(
        "median latency over the better peer's", overBetterPeer(report, Report.P50_MILLIS), 2);
    report.atMost("p99 over the better peer's", overBetterPeer(report, Report.P99_MILLIS), 3);
  }

  private static double overBetterPeer(Report report, String latency) {
    return report.median(latency, Shop.DOORBUSTER)
        / Math.min(report.median(latency, "recipe"), report.median(latency, "skip_locked"));
  }

  private static Sale plain(Shop shop) {
    return shop.open(Shop.WITH_HOLDS, List.of(ItemSpec.of(Shop.ITEM, Shop.PLENTY)));
  }

  private static Sale withCodes(Shop shop, Pace pace, int inFlight) {
    Sale sale = shop.open(Shop.WITH_HOLDS, List.of(ItemSpec.of(Shop.ITEM, 0).withCodes(true)));
    long count =
        Math.min(pace.callsMax(), Math.round(pace.seconds() * CODES_PER_SECOND)) + inFlight;
    for (long from = 0; from < count; from += CODES_PER_LOAD) {
      List<String> codes =
          LongStream.range(from, Math.min(count, from + CODES_PER_LOAD))
              .mapToObj(i -> "GIFT-" + (100_000_000_000L + i))
              .toList();
      sale.addCodes(Shop.ITEM, codes, "from-" + from, Note.none());
    }
    return sale;
  }

  private static Trial ours(Shop shop, Sale sale, int inFlight) {
    var unused = sale.availability();
    Payments payments = new Payments();
    Load load = Load.async(inFlight, () -> checkOut(sale, payments), (Boolean done) -> done);
    return checked(shop, sale, payments.paidOnly(load));
  }

  static Trial checked(Shop shop, Sale sale, Load paidOrders) {
    return Trial.of(paidOrders)
        .checked(
            sample -> {
              Checks.stored("units sold", Shop.audited(sale), sample);
              Checks.between("units held", Shop.held(sale), 0, sample.unexpected());
              shop.checkRedis();
            });
  }

  private static CompletionStage<Boolean> checkOut(Sale sale, Payments payments) {
    return sale.claimAsync(Shop.newBuyer())
        .thenCompose(
            result -> {
              if (!(result instanceof Granted held)) {
                return CompletableFuture.completedFuture(false);
              }
              String claim = held.claim().id();
              return payments.nextPays()
                  ? sale.confirmAsync(ConfirmRequest.of(claim))
                      .thenApply(paid -> payments.ended(true, paid instanceof Granted))
                  : sale.cancelAsync(CancelRequest.of(claim))
                      .thenApply(cancelled -> cancelled instanceof Cancelled);
            });
  }
}
