package dev.doorbuster.bench.scenario;

import static dev.doorbuster.bench.scenario.Shop.DOORBUSTER;

import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.peer.BareInsert;
import dev.doorbuster.bench.peer.Queue;
import dev.doorbuster.bench.peer.Recipe;
import dev.doorbuster.bench.peer.SkipLocked;
import dev.doorbuster.bench.peer.StockScript;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.Database;
import java.util.List;
import java.util.function.Function;

/** One hot item, of which every buyer gets a unit: as a crowd, and one at a time. */
final class Grants {
  private static final String SMALL_CROWD = DOORBUSTER + "_1024";

  private Grants() {}

  static void crowd(Stage stage) throws Exception {
    Shop shop = Shop.start(stage);
    Recipe recipe = new Recipe(stage);
    SkipLocked skipLocked = new SkipLocked(stage);
    Queue queue = new Queue(stage);
    stage
        .contest()
        .run(
            shop.grants(DOORBUSTER),
            shop.grants(SMALL_CROWD, List.of(1024)).untimed(),
            Contender.tuned(
                "recipe",
                "threads",
                List.of(2, 4, 8, Recipe.THREADS_MAX),
                threads ->
                    pace ->
                        recipe(
                            recipe.open(Shop.PLENTY, threads),
                            sale ->
                                Load.async(
                                    64, sale::buyAsync, (Long code) -> code == StockScript.WON))),
            Contender.tuned(
                "skip_locked",
                "threads",
                List.of(4, 16, 48, SkipLocked.THREADS_MAX),
                threads -> pace -> skipLocked.grants(threads, pace)),
            queue.contender(false),
            new BareInsert(shop.database()).contender("bare_insert"));
    queue.reportLostWinners();
    Report report = stage.report();
    double ours = report.rate(DOORBUSTER);
    double betterPeer = Math.max(report.rate("recipe"), report.rate("skip_locked"));
    report.atLeast(
        "rate over the better peer's",
        ours / betterPeer,
        stage.deployed() ? 20 : shop.database().kind() == Database.MYSQL ? 16 : 13);
  }

  static void lone(Stage stage) throws Exception {
    Shop shop = Shop.start(stage);
    Recipe recipe = new Recipe(stage);
    stage
        .contest()
        .run(
            Contender.of(
                DOORBUSTER,
                "1 thread",
                pace ->
                    shop.grants(
                        sale ->
                            Load.blocking(1, () -> Shop.isNewGrant(sale.claim(Shop.newBuyer()))))),
            Contender.of(
                "recipe",
                "1 thread",
                pace ->
                    recipe(
                        recipe.open(Shop.PLENTY, 1),
                        sale -> Load.blocking(1, () -> sale.buy() == StockScript.WON))));
    Report report = stage.report();
    report.atMost(
        "median latency over the recipe's",
        report.median(Report.P50_MILLIS, DOORBUSTER) / report.median(Report.P50_MILLIS, "recipe"),
        stage.deployed() ? 1 : 1.25);
  }

  private static Trial recipe(Recipe.Sale sale, Function<Recipe.Sale, Load> load) {
    return Trial.of(load.apply(sale))
        .checked(sample -> Checks.stored("the recipe's orders", sale.closeAndAudit(), sample));
  }
}
