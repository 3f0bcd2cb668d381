package dev.doorbuster.bench.scenario;

import static dev.doorbuster.bench.scenario.Shop.DOORBUSTER;

import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.peer.Recipe;
import dev.doorbuster.bench.stage.Stage;
import java.util.List;

/** A whole sale: a million buyers for ten thousand units. */
final class Rush {
  private static final String SECONDS = "seconds";

  private Rush() {}

  static void run(Stage stage) throws Exception {
    int buyers = stage.plan().scaled(1_000_000);
    int units = stage.plan().scaled(10_000);
    // More in flight than there are units, so that losers never queue behind the winners' commits.
    Crowd crowd = new Crowd(buyers, units, units + 2048);
    Crowd tenth = new Crowd(Math.max(1, buyers / 10), Math.max(1, units / 10), units / 10 + 2048);
    Shop shop = Shop.start(stage);
    Recipe recipe = new Recipe(stage);
    Report report = stage.report();
    Contender ours =
        Contender.of(
            DOORBUSTER,
            crowd.inFlight() + " in flight",
            pace -> timed(report, DOORBUSTER, pace, crowd.at(List.of(shop.open(units)))));
    Contender theirs =
        Contender.tuned(
            "recipe",
            "threads",
            List.of(2, 4, 16),
            threads ->
                pace -> {
                  Crowd sent = pace.phase() == Pace.Phase.ROUND ? crowd : tenth;
                  return timed(report, "recipe", pace, sent.at(recipe.open(sent.units(), threads)));
                });
    stage.contest().run(ours.untimed(), theirs.untimed());
    report.atMost(
        "time to answer everyone, over the recipe's",
        report.median(SECONDS, DOORBUSTER) / report.median(SECONDS, "recipe"),
        0.1);
  }

  private static Trial timed(Report report, String name, Pace pace, Trial trial) {
    return trial.checked(
        sample -> {
          if (pace.phase() == Pace.Phase.ROUND) {
            report.add(SECONDS, name, sample.elapsedNanos() / 1e9);
          }
        });
  }
}
