package dev.doorbuster.bench.scenario;

import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.measure.Zipf;
import dev.doorbuster.bench.peer.SqlBaskets;
import dev.doorbuster.bench.stage.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** A whole event in one campaign: baskets from many items, held and then paid for. */
final class SalesEvent {
  private static final int LINES_MAX = 5;
  private static final String TAG = "phone";

  /** The limit is counted for every basket with the tag, and refuses none. */
  private static final Settings SETTINGS =
      Settings.sale()
          .hold(Shop.HOLD)
          .rateLimit(Shop.RATE_LIMIT)
          .limits(List.of(Limit.of("phones", LINES_MAX).withTag(TAG)))
          .build();

  private final Shop shop;
  private final Zipf demand;
  private final List<ItemSpec> items;

  private SalesEvent(Shop shop, int itemCount) {
    this.shop = shop;
    demand = new Zipf(itemCount);
    items =
        IntStream.range(0, itemCount)
            .mapToObj(
                rank ->
                    ItemSpec.of("sku-" + rank, Shop.PLENTY)
                        .withTags(tagged(rank) ? List.of(TAG) : List.of()))
            .toList();
  }

  static void run(Stage stage) throws Exception {
    int itemCount = Math.max(LINES_MAX, Math.min(10_000, stage.plan().scaled(10_000)));
    SalesEvent event = new SalesEvent(Shop.start(stage), itemCount);
    SqlBaskets sql = new SqlBaskets(stage, itemCount, LINES_MAX, SalesEvent::tagged, LINES_MAX);
    stage
        .contest()
        .run(
            Contender.tuned(
                Shop.DOORBUSTER,
                "in flight",
                Shop.IN_FLIGHT,
                inFlight -> pace -> event.trial(inFlight)),
            Contender.tuned(
                "sql",
                "threads",
                List.of(4, 8, 24, SqlBaskets.THREADS_MAX),
                threads -> pace -> sql.trial(threads, () -> event.demand.some(LINES_MAX))));
    Report report = stage.report();
    report.atLeast("rate over sql's", report.rate(Shop.DOORBUSTER) / report.rate("sql"), 4);
    report.atMost(
        "median latency over sql's",
        report.median(Report.P50_MILLIS, Shop.DOORBUSTER) / report.median(Report.P50_MILLIS, "sql"),
        3);
  }

  /** One item in five has the tag, the most wanted among them. */
  private static boolean tagged(int rank) {
    return rank % 5 == 0;
  }

  private Trial trial(int inFlight) {
    Sale sale = shop.open(SETTINGS, items);
    var unused = sale.availability();
    LongAdder units = new LongAdder();
    return Trial.of(Load.async(inFlight, () -> buy(sale, units), (Boolean paid) -> paid))
        .checked(
            sample -> {
              long inDoubt = LINES_MAX * sample.unexpected();
              Checks.between("units sold", Shop.audited(sale), units.sum(), units.sum() + inDoubt);
              Checks.between("units held", Shop.held(sale), 0, inDoubt);
              shop.checkRedis();
            });
  }

  private CompletionStage<Boolean> buy(Sale sale, LongAdder units) {
    List<BasketRequest.Line> lines = new ArrayList<>(LINES_MAX);
    for (int rank : demand.some(LINES_MAX)) {
      lines.add(new BasketRequest.Line(items.get(rank).id(), 1));
    }
    return sale.claimBasketAsync(BasketRequest.of(Ids.random(), lines, Ids.random()))
        .thenCompose(
            result ->
                result instanceof BasketAccepted held
                    ? sale.confirmBasketAsync(ConfirmRequest.of(held.basket().id()))
                    : CompletableFuture.completedFuture(result))
        .thenApply(
            result -> {
              units.add(result instanceof BasketAccepted ? lines.size() : 0);
              return result instanceof BasketAccepted;
            });
  }
}
