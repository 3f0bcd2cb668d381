package dev.doorbuster.internal.limit;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.RedisCluster;
import dev.doorbuster.testkit.RedisSentinel;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.RedisServer.Flavor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every algorithm at once behind Sentinels, on a Cluster, and as a user with the least rights. */
@Tag("slow")
class TopologyTest {
  private static final Duration BACK_WITHIN = Duration.ofSeconds(5);
  private static final int KEYS = 200;
  private static final int LIMIT = 3;

  /** The rights that the manual lists. */
  private static final String RIGHTS =
      "~doorbuster:* +eval +evalsha +time +ping +mget +set +setrange +del +unlink +lindex +rpush +ltrim"
          + " +pexpireat";

  @ParameterizedTest
  @EnumSource(names = {"REDIS_6_2", "REDIS_8"})
  void sentinelFailover(Flavor flavor) {
    try (RedisSentinel sentinel = RedisSentinel.start(flavor);
        RateLimits limits = open(sentinel.uri().replace("#", "?timeout=10s#"))) {
      Limiter limiter = limits.limiter("p");
      assertExact(limiter, "before");
      awaitReplicated(sentinel.primary());

      sentinel.failover();

      awaitBack(limiter);
      assertThat(limiter.peek("before{7}").remaining()).isZero();
      assertExact(limiter, "after");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"REDIS_6_2", "REDIS_8"})
  void clusterMigrationAndFailover(Flavor flavor) {
    try (RedisCluster cluster = RedisCluster.start(flavor);
        RateLimits limits = open(cluster.uri() + "?timeout=10s")) {
      Limiter limiter = limits.limiter("p");
      assertExact(limiter, "before");
      for (RedisServer primary : cluster.primaries()) {
        assertThat(primary.list("KEYS", "*:1:before*").size()).isBetween(KEYS / 5, KEYS / 2);
      }

      String moving = cluster.keys().stream().filter(k -> k.endsWith("{7}")).findFirst().get();
      cluster.migrateSlot(
          moving,
          () -> assertThat(crowd(limiter, "before")).anyMatch(answer -> !answer.degraded()));
      awaitBack(limiter);
      assertThat(limiter.peek("before{7}").remaining()).isZero();
      assertExact(limiter, "moved");
      cluster.primaries().forEach(TopologyTest::awaitReplicated);

      cluster.failover(moving);

      awaitBack(limiter);
      assertThat(limiter.peek("before{7}").remaining()).isZero();
      assertExact(limiter, "after");
      assertCutConnectionsSpendNothingTwice(cluster, limits);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theLeastRights(Flavor flavor) {
    try (RedisServer redis = RedisServer.startWithUser(flavor, "app", "secret", RIGHTS.split(" "));
        RateLimits limits = open(redis.uri() + "?timeout=10s")) {
      Limiter limiter = limits.limiter("p");
      assertExact(limiter, "k");
      limiter.reset("k{7}");
      assertThat(limiter.peek("k{7}").remaining()).isEqualTo(LIMIT);
    }
  }

  private static void assertCutConnectionsSpendNothingTwice(
      RedisCluster cluster, RateLimits limits) {
    limits.put(Policy.of("wide", Rule.of(Algorithm.FIXED_WINDOW, 100, ofDays(1))));
    Limiter limiter = limits.limiter("wide");
    crowd(limiter, "warm");
    List<CompletableFuture<List<Decision>>> crowds =
        IntStream.range(0, 20)
            .mapToObj(i -> CompletableFuture.supplyAsync(() -> crowd(limiter, "cut")))
            .toList();
    cluster.primaries().forEach(node -> node.command("CLIENT", "KILL", "TYPE", "normal"));
    crowds.forEach(CompletableFuture::join);
    awaitBack(limiter);
    for (int key = 0; key < KEYS; key++) {
      assertThat(limiter.peek("cut{" + key + "}").remaining()).isGreaterThanOrEqualTo(100 - 20 * 4);
    }
  }

  private static RateLimits open(String uri) {
    RateLimits limits = RateLimits.builder().redis(uri).build();
    List<Rule> rules =
        Stream.of(Algorithm.values()).map(a -> Rule.of(a, LIMIT, ofDays(1))).toList();
    limits.put(Policy.builder("p").rules(rules).build());
    return limits;
  }

  /** Four calls a key. The braces would choose the slot, if a caller's text came first. */
  private static List<Decision> crowd(Limiter limiter, String name) {
    List<CompletableFuture<Decision>> calls =
        IntStream.range(0, KEYS * 4)
            .mapToObj(i -> limiter.acquireAsync(name + "{" + i % KEYS + "}").toCompletableFuture())
            .toList();
    return calls.stream().map(CompletableFuture::join).toList();
  }

  private static void assertExact(Limiter limiter, String name) {
    assertThat(crowd(limiter, name))
        .noneMatch(Decision::degraded)
        .filteredOn(Decision::allowed)
        .hasSize(KEYS * LIMIT);
  }

  private static void awaitBack(Limiter limiter) {
    Await.until(
        "every shard to answer",
        BACK_WITHIN,
        () -> IntStream.range(0, 64).noneMatch(i -> limiter.peek("look" + i).degraded()));
  }

  private static void awaitReplicated(RedisServer primary) {
    Await.until(
        "the replica to catch up",
        () -> {
          try (var connection = primary.connect()) {
            connection.command("PUBLISH", "mark", "");
            return connection.command("WAIT", "1", "1000").equals("1");
          }
        });
  }
}
