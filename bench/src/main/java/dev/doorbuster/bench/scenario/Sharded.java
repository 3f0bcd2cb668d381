package dev.doorbuster.bench.scenario;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.Sale;
import dev.doorbuster.bench.measure.BadUsage;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.bench.stage.Statistics;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.ShardServers;
import dev.doorbuster.testkit.TestDatabase;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * Grants over several campaigns: through ShardingSphere-JDBC on two servers, and straight to one.
 */
final class Sharded {
  private static final int SHARDS = 2;
  private static final int CAMPAIGNS = 8;
  private static final List<Integer> IN_FLIGHT = List.of(8192, 32_768);

  private Sharded() {}

  static void run(Stage stage) throws Exception {
    Shop direct = Shop.start(stage);
    Database kind = direct.database().kind();
    if (kind == Database.POSTGRESQL || stage.deployed()) {
      throw new BadUsage("sharded runs on mariadb or mysql, and not --deployed");
    }
    List<DatabaseServer> servers =
        Stream.generate(() -> DatabaseServer.startForBenchmarks(kind)).limit(SHARDS).toList();
    ShardServers shards =
        stage.own(
            ShardServers.on(servers, Doorbuster.schema(kind.name().toLowerCase(Locale.ROOT))));
    Shop sharded =
        Shop.start(stage, stage.own(shards.ledger(Doorbuster.schema("shardingsphere", SHARDS))));
    for (int shard = 0; shard < SHARDS; shard++) {
      stage.watch("shard " + shard, servers.get(shard).pid());
    }
    stage
        .contest()
        .run(
            Contender.tuned(
                "sharded",
                "in flight",
                IN_FLIGHT,
                inFlight -> pace -> counted(grants(sharded, inFlight), shards)),
            Contender.tuned(
                "direct", "in flight", IN_FLIGHT, inFlight -> pace -> grants(direct, inFlight)));
    Report report = stage.report();
    report.atLeast("rate over direct's", report.rate("sharded") / report.rate("direct"), 0.5);
  }

  private static Trial counted(Trial trial, ShardServers shards) {
    Trial counted = trial;
    for (int i = 0; i < SHARDS; i++) {
      TestDatabase shard = shards.shard(i);
      counted = counted.counting("statementsShard" + i, () -> Statistics.statements(shard));
    }
    return counted;
  }

  private static Trial grants(Shop shop, int inFlight) {
    List<Sale> sales = Stream.generate(() -> shop.open(Shop.PLENTY)).limit(CAMPAIGNS).toList();
    sales.forEach(Sale::availability);
    Load load =
        Load.async(
            inFlight,
            () ->
                sales
                    .get(ThreadLocalRandom.current().nextInt(CAMPAIGNS))
                    .claimAsync(Shop.newBuyer()),
            Shop::isNewGrant);
    return Trial.of(load)
        .checked(
            sample ->
                Checks.stored("units sold", sales.stream().mapToLong(Shop::audited).sum(), sample))
        .checked(sample -> shop.checkRedis());
  }
}
