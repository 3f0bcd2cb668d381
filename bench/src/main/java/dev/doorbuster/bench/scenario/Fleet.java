package dev.doorbuster.bench.scenario;

import static dev.doorbuster.bench.scenario.Shop.DOORBUSTER;

import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Many engines and few units: how much of the crowd the gate keeps off the database. */
final class Fleet {
  private static final int ENGINES = 20;
  private static final int UNITS = 100;
  private static final int IN_FLIGHT = 8192;
  private static final int CONNECTIONS_EACH = 4;

  private Fleet() {}

  static void run(Stage stage) throws Exception {
    stage.contest().run(fleet(stage, DOORBUSTER, stage.redisUri()), fleet(stage, "no_redis", null));
    Report report = stage.report();
    report.atMost(
        "requests that reached the ledger, in the worst round",
        report.series("reachedLedger", DOORBUSTER).max(),
        2 * UNITS);
  }

  private static Contender fleet(Stage stage, String name, @Nullable String redis)
      throws SQLException {
    TestDatabase database = stage.database();
    List<Shop> shops =
        Stream.generate(
                () -> Shop.start(stage, database, stage.pool(database, CONNECTIONS_EACH), redis))
            .limit(stage.plan().includes(name) ? ENGINES : 0)
            .toList();
    Crowd crowd = new Crowd(Math.max(UNITS, stage.plan().scaled(100_000)), UNITS, IN_FLIGHT);
    return Contender.of(
            name,
            ENGINES + " engines, " + IN_FLIGHT + " in flight",
            pace -> {
              String id = shops.get(0).open(UNITS).id();
              return crowd.at(shops.stream().map(shop -> shop.engine().sale(id)).toList());
            })
        .untimed();
  }
}
