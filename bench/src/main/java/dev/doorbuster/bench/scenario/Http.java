package dev.doorbuster.bench.scenario;

import static dev.doorbuster.bench.scenario.Shop.DOORBUSTER;

import dev.doorbuster.Sale;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.peer.EmptyRoute;
import dev.doorbuster.bench.scenario.HttpLoad.Route;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.NodeProcess;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real node in a JVM of its own, against a route that does nothing. */
final class Http {
  /** What this JVM's client can send without becoming the thing measured. */
  private static final int ARRIVALS_PER_SECOND_MAX = 2000;

  private final Stage stage;
  private final Shop shop;
  private final NodeProcess node;
  private final EmptyRoute empty;
  private final HttpLoad load;

  private Http(Stage stage) throws SQLException, IOException {
    this.stage = stage;
    shop = Shop.start(stage); // Only opens the sales and audits them.
    node = stage.own(node(stage, shop, stage.plan().jfr()));
    empty = stage.own(new EmptyRoute(jvmOptions()));
    load = stage.own(new HttpLoad());
    stage.watch("node", node.pid());
    stage.watch("empty route", empty.pid());
  }

  /** Starts a node on the shop's ledger, with this JVM's options. */
  static NodeProcess node(Stage stage, Shop shop, @Nullable Path jfr, String... flags) {
    List<String> options = new ArrayList<>(jvmOptions());
    if (jfr != null) {
      options.add("-XX:StartFlightRecording=settings=profile,dumponexit=true,filename=" + jfr);
    }
    // As it ships: the test kit would turn the rehearsal off.
    NodeProcess node =
        NodeProcess.launch(
            Map.of("DOORBUSTER_NO_REHEARSAL", "false"),
            options,
            shop.database()
                .flags(
                    Stream.concat(Stream.of("--redis", stage.redisUri()), Stream.of(flags))
                        .toArray(String[]::new)));
    node.awaitReady();
    return node;
  }

  static List<String> jvmOptions() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("-X"))
        .toList();
  }

  static void soldOut(Stage stage) throws Exception {
    Http http = new Http(stage);
    int winners = stage.plan().scaled(SoldOut.WINNERS);
    Sale sale = http.shop.soldOut(winners);
    Route route = Route.claims(http.node.port(), sale.id(), 409, "sold_out");
    http.againstEmpty(
        Contender.tuned(
            DOORBUSTER,
            "connections",
            List.of(64, 256),
            connections ->
                pace ->
                    Trial.of(http.load.to(route, connections))
                        .checked(
                            sample -> Checks.equal("units sold", Shop.audited(sale), winners))));
    Report report = stage.report();
    report.atLeast(
        "rate over the empty route's", report.rate(DOORBUSTER) / report.rate("empty"), 0.75);
  }

  static void grants(Stage stage) throws Exception {
    Http http = new Http(stage);
    http.againstEmpty(
        Contender.tuned(
            DOORBUSTER,
            "connections",
            List.of(512, 2048),
            connections -> pace -> http.grantsTrial(connections)));
  }

  private Trial grantsTrial(int connections) {
    Sale sale = shop.open(Shop.PLENTY);
    return Trial.of(load.to(Route.claims(node.port(), sale.id(), 201, "confirmed"), connections))
        .checked(
            // wrk ends without waiting for the last answer on each connection.
            sample ->
                Checks.between(
                    "units sold",
                    Shop.audited(sale),
                    sample.expected(),
                    sample.expected() + sample.unexpected() + connections));
  }

  static Contender empty(EmptyRoute empty, HttpLoad load) {
    Map<String, Trial.Setup> settings = new LinkedHashMap<>();
    for (boolean allCores : List.of(false, true)) {
      Route route = Route.claims(empty.port(allCores), "empty", 200, "{}");
      for (int connections : List.of(64, 256)) {
        settings.put(
            connections + " connections, " + (allCores ? "a loop a core" : "1 loop"),
            pace -> Trial.of(load.to(route, connections)));
      }
    }
    return new Contender("empty", settings, true);
  }

  private void againstEmpty(Contender ours) throws Exception {
    stage
        .contest(stage.plan().withoutJfr())
        .arrivalsAtMost(ARRIVALS_PER_SECOND_MAX)
        .fullWarmUp()
        .run(ours, empty(empty, load));
    if (stage.plan().jfr() != null) {
      node.terminate(); // Writes the recording.
    }
  }
}
