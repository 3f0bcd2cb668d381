package dev.doorbuster.fault;

import static dev.doorbuster.fault.Sales.assertGated;
import static dev.doorbuster.fault.Sales.sellExactly;
import static dev.doorbuster.fault.Sales.sellOut;
import static dev.doorbuster.rig.Answers.granted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Settings;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Logs;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.RedisCluster;
import dev.doorbuster.testkit.RedisSentinel;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.RedisServer.Flavor;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The gate on the oldest and the newest Redis, on Valkey, behind Sentinel and on a Cluster. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class RedisTopologyTest {
  @ParameterizedTest
  @EnumSource(names = {"REDIS_6_2", "REDIS_8", "VALKEY"})
  void everyBuildRunsTheGateWithKeysThatExpire(Flavor flavor) {
    try (Logs logs = new Logs();
        RedisServer redis = RedisServer.startWithUser(flavor, "shop", "p@ss/word");
        Rig rig = new Rig(Ledger.MARIADB.fresh(), Rig.patient(redis.uri()))) {
      sellExactly(rig, "sale", 100, 2_000);
      rig.sale("vast", Settings.sale(), 1_000_000_000_000L);
      granted(rig.node(1).sale("vast").claim(Sales.phone("ann").withQuantity(1_000_000)));
      assertGated(rig);
      assertThat(logs.containing("failed in Redis")).isEmpty();
      assertThat(redis.list("KEYS", "*"))
          .isNotEmpty()
          .allSatisfy(key -> assertThat(redis.command("PTTL", key)).as(key).isNotEqualTo("-1"));
    }
  }

  @Test
  void twoLedgersShareOneRedis() {
    String uri = Rig.patient(RedisServer.shared().uri());
    Settings.Builder onceAnHour =
        Settings.sale().rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofHours(1)));
    try (Rig first = new Rig(Ledger.SQLITE.fresh(), uri);
        Rig second = new Rig(Ledger.SQLITE.fresh(), uri)) {
      granted(first.sale("sale", onceAnHour, 1).claim(Sales.phone("ann")));
      granted(second.sale("sale", onceAnHour, 1).claim(Sales.phone("ann")));
    }
  }

  @Test
  void sentinelFailsOverToAReplicaThatMissedHalfTheSale() {
    try (RedisSentinel redis = RedisSentinel.start();
        Rig rig = new Rig(Ledger.MARIADB.fresh(), redis.uri())) {
      assertGated(rig);
      rig.sale("sale", Settings.sale(), 300);
      sell(rig, "early", 100);
      redis.failoverToStaleReplica(() -> sell(rig, "lost", 100));
      sellOut(rig, "sale", 100, 1_000);
      assertGated(rig);
    }
  }

  @Test
  void aClusterMigratesTheSlotAndFailsOver() {
    try (RedisCluster redis = RedisCluster.start();
        Rig rig = new Rig(Ledger.MARIADB.fresh(), redis.uri())) {
      assertGated(rig);
      rig.sale(
          "sale",
          Settings.sale().rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 9, Duration.ofHours(1))),
          400);
      sell(rig, "early", 100);
      String key =
          redis.keys().stream().filter(name -> name.contains("early-")).findAny().orElseThrow();
      redis.migrateSlot(key, () -> sell(rig, "midway", 100));
      redis.failoverToStaleReplica(() -> sell(rig, "lost", 100));
      sellOut(rig, "sale", 100, 1_000);
      assertGated(rig);
    }
  }

  private static void sell(Rig rig, String prefix, int units) {
    assertThat(
            Crowd.buyers(prefix, units, "phone", rig.node(0).sale("sale"), rig.node(1).sale("sale"))
                .outcomes())
        .isEqualTo(Map.of("granted", units));
  }
}
