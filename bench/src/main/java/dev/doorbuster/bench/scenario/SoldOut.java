package dev.doorbuster.bench.scenario;

import static dev.doorbuster.bench.scenario.Shop.DOORBUSTER;

import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Sale;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Ids;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.peer.StockScript;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.bench.stage.Statistics;
import java.util.List;

/** The crowd after sell-out. Both sides must still tell a newcomer from one of the winners. */
final class SoldOut {
  static final int WINNERS = 10_000;

  private static final String SERVER_CALLS = "serverCallsPerRequest";

  private final Stage stage;
  private final Shop shop;
  private final int winners;

  private SoldOut(Stage stage, Shop shop) {
    this.stage = stage;
    this.shop = shop;
    this.winners = stage.plan().scaled(WINNERS);
  }

  static void run(Stage stage) throws Exception {
    SoldOut scenario = new SoldOut(stage, Shop.start(stage));
    stage.contest().run(scenario.doorbuster(), scenario.script());
    Report report = stage.report();
    report.atLeast("rate over the script's", report.rate(DOORBUSTER) / report.rate("script"), 30);
    // Not quite none: the view's poll, and the newcomers whom its filter takes for winners.
    report.atMost(
        "Redis commands and SQL statements a request",
        report.series(SERVER_CALLS, DOORBUSTER).max(),
        0.001);
  }

  private Contender doorbuster() throws Exception {
    Sale sale = shop.soldOut(winners);
    // A refusal runs on its caller's thread, so it takes a caller for each core to use them all.
    return Contender.tuned(
        DOORBUSTER,
        "threads",
        List.of(1, Math.max(2, Runtime.getRuntime().availableProcessors())),
        threads ->
            pace ->
                countingCalls(
                        DOORBUSTER,
                        Load.blocking(threads, () -> Shop.isSoldOut(sale.claim(Shop.newBuyer()))),
                        pace)
                    .counting("reachedLedger", () -> ((LocalCampaign) sale).traffic().byLedger())
                    .checked(sample -> Checks.equal("units sold", Shop.audited(sale), winners)));
  }

  private Contender script() throws Exception {
    StockScript.Item item = stage.own(new StockScript(stage.redisUri())).open(1, winners);
    Load.async(64, () -> item.take(Ids.random(), Ids.random()), (Long code) -> true)
        .run(Shop.untilDone(winners));
    return Contender.tuned(
        "script",
        "in flight",
        List.of(64, 256, 1024, 4096),
        inFlight ->
            pace ->
                countingCalls(
                        "script",
                        Load.async(
                            inFlight,
                            () -> item.take(Ids.random(), Ids.random()),
                            (Long code) -> code == StockScript.SOLD_OUT),
                        pace)
                    .checked(sample -> Checks.equal("the script's stock", item.left(), 0)));
  }

  private Trial countingCalls(String name, Load load, Pace pace) {
    long before = serverCalls();
    return Trial.of(load)
        .checked(
            sample -> {
              if (pace.phase() == Pace.Phase.ROUND) {
                double calls = (double) (serverCalls() - before);
                stage.report().add(SERVER_CALLS, name, calls / sample.expected());
              }
            });
  }

  /** By the servers' own count. */
  private long serverCalls() {
    return Statistics.commands(stage.redis()) + Statistics.statements(shop.database());
  }
}
