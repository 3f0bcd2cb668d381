package dev.doorbuster.bench.scenario;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Plan;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Sample;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.NodeProcess;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.HdrHistogram.Histogram;

/**
 * A sale's first seconds over HTTP, in which it sells out: on a node that has had no request, and
 * on one that has been through many such sales. Each has a ledger of its own.
 */
final class Opening {
  private static final String COLD = "cold";
  private static final String WARM = "warm";
  private static final String P99_MILLIS = "p99Millis";
  private static final int CONNECTIONS = 256;
  private static final int UNITS = 10_000;
  private static final int IDLE_MILLIS = 20_000;
  private static final int WARM_UP_SALES = 8;

  private final Stage stage;
  private final HttpLoad load;
  private final Map<NodeProcess, Long> soldOutBefore = new HashMap<>();

  private Opening(Stage stage) throws IOException {
    this.stage = stage;
    load = stage.own(new HttpLoad());
  }

  static void run(Stage stage) throws Exception {
    Plan plan = stage.plan();
    plan.checkOnly(List.of(COLD, WARM));
    Opening opening = new Opening(stage);
    Shop warmShop = Shop.start(stage);
    Shop coldShop = Shop.start(stage);
    NodeProcess warm = null;
    if (plan.includes(WARM)) {
      warm = stage.own(Http.node(stage, warmShop, null));
      for (int i = 0; i < plan.scaled(WARM_UP_SALES); i++) {
        var unused = opening.sell(warmShop, warm, Duration.ZERO);
      }
    }
    for (int round = 0; round < plan.rounds(); round++) {
      if (plan.includes(COLD)) {
        try (NodeProcess cold = Http.node(stage, coldShop, plan.jfr())) {
          Duration idle = Duration.ofMillis(plan.scaled(IDLE_MILLIS));
          opening.report(COLD, opening.sell(coldShop, cold, idle));
          cold.terminate(); // Writes the recording, if there is one.
        }
      }
      if (warm != null) {
        opening.report(WARM, opening.sell(warmShop, warm, Duration.ZERO));
      }
    }
    Report report = stage.report();
    report.atLeast("cold's rate over warm's", report.rate(COLD) / report.rate(WARM), 0.85);
    report.atMost(
        "cold's p99 over warm's",
        report.median(P99_MILLIS, COLD) / report.median(P99_MILLIS, WARM),
        3);
  }

  /** Schedules a sale, leaves the node alone until it starts, and sends the crowd. */
  private Sample sell(Shop shop, NodeProcess node, Duration idle) throws Exception {
    int units = stage.plan().scaled(UNITS);
    stage.settle();
    Instant start = Instant.now().plus(idle).truncatedTo(ChronoUnit.MILLIS);
    Sale sale =
        shop.open(
            Shop.WITH_HOLDS.toBuilder().startsAt(start).build(),
            List.of(ItemSpec.of(Shop.ITEM, units)));
    while (Instant.now().isBefore(start)) {
      Await.pause(Duration.between(Instant.now(), start).abs());
    }
    HttpLoad.Route route = HttpLoad.Route.claims(node.port(), sale.id(), 201, "held");
    Sample sample =
        load.to(route, CONNECTIONS).run(Pace.flatOut(Pace.Phase.ROUND, stage.plan().roundTime()));
    // To wrk a refusal is any status from 400 up, so the node is asked how many were right.
    long grants = sample.expected();
    long soldOutEver = load.answered(node.port(), "sold_out");
    long soldOut =
        Math.min(sample.unexpected(), soldOutEver - soldOutBefore.getOrDefault(node, 0L));
    soldOutBefore.put(node, soldOutEver);
    Checks.equal("units sold", Shop.audited(sale), 0);
    Checks.between("units held", Shop.held(sale), grants, units);
    if (soldOut > 0) {
      Checks.equal("units held at sell-out", Shop.held(sale), units);
    }
    sale.end(Note.none());
    return new Sample(
        grants + soldOut,
        sample.unexpected() - soldOut,
        sample.elapsedNanos(),
        sample.latencyNanos());
  }

  private void report(String name, Sample sample) {
    System.err.printf(Locale.ROOT, "round    %-18s %,12.0f/s%n", name, sample.perSecond());
    Report report = stage.report();
    Histogram nanos = Objects.requireNonNull(sample.latencyNanos());
    report.setting(name, CONNECTIONS + " connections");
    report.add(Report.PER_SECOND, name, sample.perSecond());
    // If nobody was answered, everyone waited for the whole round at least.
    long floor = sample.expected() == 0 ? sample.elapsedNanos() : 0;
    report.add(Report.P50_MILLIS, name, Math.max(floor, nanos.getValueAtPercentile(50)) / 1e6);
    report.add(P99_MILLIS, name, Math.max(floor, nanos.getValueAtPercentile(99)) / 1e6);
    report.add("unexpected", name, (double) sample.unexpected());
  }
}
