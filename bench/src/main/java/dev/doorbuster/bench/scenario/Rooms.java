package dev.doorbuster.bench.scenario;

import static dev.doorbuster.bench.scenario.Shop.DOORBUSTER;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.Room;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.WaitingRoom;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Sample;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.peer.EmptyRoute;
import dev.doorbuster.bench.scenario.HttpLoad.Route;
import dev.doorbuster.bench.stage.Resources;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.bench.stage.Statistics;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Ports;
import dev.doorbuster.testkit.Scratch;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A line of a million who keep asking, at a real node, against a route that does nothing. */
final class Rooms {
  private static final int VISITORS = 1_000_000;
  private static final String FEW = "one_connection";
  private static final String STATEMENTS = "statementsPerSecond";

  private Rooms() {}

  static void run(Stage stage) throws Exception {
    Shop shop = Shop.start(stage);
    int visitors = stage.plan().scaled(VISITORS);
    Sale sale =
        shop.open(
            Settings.sale().room(Room.perMinute(600)).build(),
            List.of(ItemSpec.of(Shop.ITEM, Shop.PLENTY)));
    Path tickets = join(shop.engine().room(sale.id()), visitors);
    Await.until("the line to be counted", () -> sale.roomStatus().joined() == visitors);

    int roomPort = Ports.free();
    NodeProcess node =
        stage.own(Http.node(stage, shop, stage.plan().jfr(), "--room-port", "" + roomPort));
    EmptyRoute empty = stage.own(new EmptyRoute(Http.jvmOptions()));
    HttpLoad load =
        stage.own(
            new HttpLoad(
                "local TICKETS = [[" + tickets + "]]" + Resources.text(Rooms.class, "visits.lua")));
    stage.watch("node", node.pid());
    stage.watch("empty route", empty.pid());

    Route route = new Route(roomPort, "/rooms/" + sale.id() + "/visit", 200, "retryAfterMs");
    Report report = stage.report();
    Contender ours =
        Contender.tuned(
            DOORBUSTER,
            "connections",
            List.of(64, 256),
            connections -> counted(stage, shop, DOORBUSTER, load.to(route, connections)));
    Contender few = Contender.of(FEW, "1 connection", counted(stage, shop, FEW, load.to(route, 1)));
    stage
        .contest(stage.plan().withoutJfr())
        .fullWarmUp()
        .run(ours.untimed(), few.untimed(), Http.empty(empty, load).untimed());
    node.terminate();

    Checks.equal("violations", sale.audit().violations().size(), 0);
    report.atLeast(
        "rate over the empty route's", report.rate(DOORBUSTER) / report.rate("empty"), 0.6);
    report.atMost(
        "statements a second, over those for one connection",
        report.median(STATEMENTS, DOORBUSTER) / report.median(STATEMENTS, FEW),
        1.5);
  }

  private static Trial.Setup counted(Stage stage, Shop shop, String contender, Load load) {
    return unused ->
        Trial.of(
            pace -> {
              long before = Statistics.statements(shop.database());
              long started = System.nanoTime();
              Sample sample = load.run(pace);
              if (pace.phase() == Pace.Phase.ROUND) {
                stage
                    .report()
                    .add(
                        STATEMENTS,
                        contender,
                        (Statistics.statements(shop.database()) - before)
                            * 1e9
                            / (System.nanoTime() - started));
              }
              return sample;
            });
  }

  private static Path join(WaitingRoom room, int visitors) throws IOException {
    Path file = Scratch.folder("room").resolve("tickets");
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      for (int i = 0; i < visitors; i++) {
        out.write(room.visit(null, null).toCompletableFuture().join().ticket() + "\n");
      }
    }
    return file;
  }
}
