package dev.doorbuster.fault;

import static dev.doorbuster.Code.RATE_LIMITED;
import static dev.doorbuster.fault.Sales.assertGated;
import static dev.doorbuster.fault.Sales.phone;
import static dev.doorbuster.fault.Sales.sellExactly;
import static dev.doorbuster.fault.Sales.sellOut;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.Status;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Logs;
import dev.doorbuster.rig.Repeating;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.RedisConnection;
import dev.doorbuster.testkit.RedisServer;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever happens to Redis, exactly the stock is sold and nobody is turned away for it. */
@Tag("slow")
class RedisFaultTest {
  enum Outage {
    DOWN,
    FROZEN,
    FULL,
    READ_ONLY;

    void begin(RedisServer redis) {
      switch (this) {
        case DOWN -> redis.kill();
        case FROZEN -> redis.freeze();
        case FULL -> redis.command("CONFIG", "SET", "maxmemory", "1");
        case READ_ONLY -> redis.command("REPLICAOF", "127.0.0.1", "" + RedisServer.shared().port());
      }
    }

    void end(RedisServer redis) {
      switch (this) {
        case DOWN -> redis.restart();
        case FROZEN -> redis.thaw();
        case FULL -> redis.command("CONFIG", "SET", "maxmemory", "0");
        case READ_ONLY -> redis.command("REPLICAOF", "NO", "ONE");
      }
    }
  }

  @AutoClose private final RedisServer redis = RedisServer.start();

  @Test
  void flushedThroughASale() {
    try (Rig rig = rig()) {
      Repeating.during(() -> sellExactly(rig, "sale", 8_000, 20_000), 50, this::flush);
    }
  }

  @Test
  void flushedThroughADraw() {
    try (Rig rig = rig()) {
      ItemSpec phones = ItemSpec.of("phone", 3).withProbability(new BigDecimal("0.5"));
      rig.node(0).create("wheel", Settings.draw().chancesTotal(1).build(), List.of(phones));
      Lottery[] nodes = {rig.node(0).lottery("wheel"), rig.node(1).lottery("wheel")};
      Repeating.during(
          () -> {
            List<Draw> draws =
                Crowd.of(10_000, i -> nodes[i % 2].drawAsync(DrawRequest.of("u" + i, "k"))).draws();
            assertThat(draws).hasSize(10_000).filteredOn(draw -> draw.prize() != null).hasSize(3);
            assertThat(
                    Crowd.of(500, i -> nodes[i % 2].drawAsync(DrawRequest.of("u" + i, "again")))
                        .outcomes())
                .as("a wipe gives nobody another chance")
                .containsOnlyKeys("no_chances");
          },
          50,
          this::flush);
      assertThat(nodes[1].audit().violations()).isEmpty();
    }
  }

  @Test
  void keysDeletedOrOverwrittenThroughASale() {
    Random random = new Random(1);
    try (Rig rig = rig();
        RedisConnection connection = redis.connect()) {
      Repeating.during(
          () -> sellExactly(rig, "sale", 3_000, 6_000),
          5,
          () -> {
            String key = connection.command("RANDOMKEY");
            if (random.nextBoolean()) {
              connection.command("DEL", key);
            } else {
              connection.command("SET", key, "999999", "PX", "100");
            }
          });
    }
  }

  @ParameterizedTest
  @EnumSource
  @Execution(ExecutionMode.CONCURRENT)
  void anOutageDuringASale(Outage outage) {
    try (Logs logs = new Logs();
        Rig rig = rig()) {
      Sale sale = rig.sale("sale", Settings.sale(), 300);
      assertGated(rig);
      assertThat(Crowd.buyers("early", 100, "phone", sale).claims()).hasSize(100);
      // A busy machine can make Redis look down for a moment, so count from here.
      awaitRedis(rig, Status.Redis.UP);
      int earlier = logs.containing(redis.address()).size();

      outage.begin(redis);
      sellOut(rig, "sale", 200, 1_000);
      awaitRedis(rig, Status.Redis.DOWN);
      Await.sleep(1_200);
      outage.end(redis);
      assertGated(rig);

      eventually(
          () ->
              assertThat(
                      logs.containing(redis.address()).stream()
                          .skip(earlier)
                          .limit(4)
                          .map(line -> line.split(" ", 2)[0]))
                  .as("each of two nodes says so once each way")
                  .containsExactly("WARN", "WARN", "INFO", "INFO"));
    }
  }

  @ParameterizedTest
  @EnumSource
  @Execution(ExecutionMode.CONCURRENT)
  void anOutageAtStartUp(Outage outage) {
    outage.begin(redis);
    try (Rig rig = rig()) {
      sellExactly(rig, "sale", 100, 300);
      assertThat(rig.node(0).status().redis()).isEqualTo(Status.Redis.DOWN);
      Sale limited =
          rig.sale(
              "limited",
              Settings.sale().rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofHours(1))),
              9);
      granted(limited.claim(phone("ann")));
      refused(RATE_LIMITED, limited.claim(ClaimRequest.of("ann", "phone", "2")));

      outage.end(redis);
      assertGated(rig);
    }
  }

  @Test
  void lostRepliesStrandNoUnit() {
    try (FaultProxy proxy = FaultProxy.start();
        Rig rig = new Rig(Ledger.MARIADB.fresh(), redis.uriThrough(proxy))) {
      assertGated(rig);
      proxy.dropReplies();
      Sale sale = rig.sale("sale", Settings.sale(), 100);
      assertThat(Crowd.buyers("early", 60, "phone", sale).outcomes()).containsOnlyKeys("granted");
      proxy.heal();
      awaitRedis(rig, Status.Redis.UP);
      sellOut(rig, "sale", 40, 100);
    }
  }

  private Rig rig() {
    return new Rig(Ledger.MARIADB.fresh(), redis.uri());
  }

  private void flush() {
    redis.command("FLUSHALL");
    redis.command("SCRIPT", "FLUSH");
  }

  private static void awaitRedis(Rig rig, Status.Redis state) {
    eventually(
        () ->
            assertThat(List.of(rig.node(0), rig.node(1)))
                .extracting(node -> node.status().redis())
                .containsOnly(state));
  }
}
