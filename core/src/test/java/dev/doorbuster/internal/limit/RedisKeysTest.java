package dev.doorbuster.internal.limit;

import static dev.doorbuster.limit.Algorithm.FIXED_WINDOW;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.LocalLimiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.RedisServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the limiter keeps in Redis and asks of it, with the unchanged script on Redis's clock. */
class RedisKeysTest {
  private static final String KEY = "doorbuster:{0}:test:p:1:k";

  private static RedisServer redis;
  private static RedisLink link;

  /** Moves only this node's memory of refusals. */
  private final TestClock nodeClock = new TestClock(null);

  private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  private final List<Limits> nodes = new ArrayList<>();

  @BeforeAll
  static void start() {
    redis = RedisServer.start();
    link = RedisLink.open(redis.uri() + "?timeout=60s");
  }

  @AfterAll
  static void stop() {
    link.close();
    redis.close();
  }

  @BeforeEach
  void empty() {
    redis.command("FLUSHALL");
  }

  @AfterEach
  void closeNodes() {
    nodes.forEach(Limits::close);
  }

  @ParameterizedTest
  @EnumSource
  void aKeyExpiresWhenItsCountIsNoLongerNeeded(Algorithm algorithm) {
    LocalLimiter limiter = node("test", Rule.of(algorithm, 2, ofHours(1)));
    limiter.peek("k");
    assertThat(counters()).isEmpty();

    long resetMillis = limiter.acquire("k").resetAfter().toMillis();

    assertThat(counters()).containsExactly(KEY);
    assertThat(number("PTTL", KEY)).isBetween(resetMillis - 60_000, resetMillis);
  }

  @Test
  void aFixedWindowsExpiryIsNeverMoved() {
    LocalLimiter limiter = node("test", Rule.of(FIXED_WINDOW, 3, ofHours(1)));
    limiter.acquire("k");
    long expiry = number("PTTL", KEY);
    for (int i = 0; i < 3; i++) {
      Await.pause(ofMillis(20));
      limiter.acquire("k");
    }
    assertThat(number("PTTL", KEY)).isBetween(1L, expiry - 59);
  }

  @ParameterizedTest
  @EnumSource
  void aLostExpiryIsRepairedEvenByARefusedCall(Algorithm algorithm) {
    LocalLimiter limiter = node("test", Rule.of(algorithm, 1, ofHours(1)));
    limiter.acquire("k");
    assertThat(number("PERSIST", KEY)).isEqualTo(1);

    assertThat(limiter.acquire("k").allowed()).isFalse();

    assertThat(number("PTTL", KEY)).isBetween(1L, ofHours(2).toMillis());
  }

  @ParameterizedTest
  @EnumSource
  void largeBatchesKeepEveryKeyForAsLongAsItCounts(Algorithm algorithm) {
    LocalLimiter limiter = node("test", Rule.of(algorithm, 3, ofHours(1)));
    // The second round is refused; the others take the short cuts of a large batch.
    for (int cost : new int[] {1, 3, 1, 1}) {
      Await.pause(ofMillis(20));
      redis.freeze();
      List<CompletableFuture<Decision>> calls =
          IntStream.range(0, 100)
              .mapToObj(i -> limiter.acquireAsync("k" + i, cost).toCompletableFuture())
              .toList();
      redis.thaw();
      assertThat(calls).allMatch(call -> call.join().allowed() == (cost == 1));

      for (int i = 0; i < calls.size(); i++) {
        long keptMillis = number("PTTL", KEY + i);
        assertThat(keptMillis + 2).isGreaterThan(limiter.peek("k" + i).resetAfter().toMillis());
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStrangersValueUnderAKeyIsReplaced(Algorithm algorithm) {
    LocalLimiter limiter = node("test", Rule.of(algorithm, 5, ofHours(1)));
    for (String command : List.of("SET 7", "SET 1234567890123", "RPUSH x", "SADD x", "HSET a b")) {
      List<String> words = new ArrayList<>(List.of(command.split(" ")));
      words.add(1, KEY);
      redis.command("DEL", KEY);
      redis.command(words.toArray(String[]::new));

      limiter.acquire("k");
      Decision second = limiter.acquire("k");

      assertThat(second.degraded()).as(command).isFalse();
      assertThat(second.remaining()).as(command).isEqualTo(3);
      assertThat(number("PTTL", KEY)).as(command).isPositive();
    }
  }

  @ParameterizedTest
  @EnumSource
  void whoReallyWaitsAsToldIsAllowed(Algorithm algorithm) {
    try (Limits limits = Limits.sharing(link, "test", meters, Ticker.SYSTEM, null)) {
      limits.put(Policy.of("p", Rule.of(algorithm, 2, ofMillis(40))));
      LocalLimiter limiter = limits.limiter("p");
      for (int waits = 0; waits < 3; ) {
        Duration wait = limiter.acquire("k").retryAfter();
        if (!wait.isZero()) {
          Await.pause(wait);
          assertThat(limiter.acquire("k").allowed()).isTrue();
          waits++;
        }
      }
    }
  }

  @Test
  void aFloodFromOneKeyCostsOneScriptASecond() {
    LocalLimiter limiter = node("test", Rule.of(FIXED_WINDOW, 1, ofHours(1)));
    limiter.acquire("k");
    for (int i = 0; i < 30_000; i++) {
      assertThat(limiter.acquire("k").allowed()).isFalse();
      nodeClock.advanceMicros(100);
    }
    assertThat(scriptsSent()).isEqualTo(1 + 3);
  }

  @Test
  void aResetOnOneNodeReachesAnotherWithinASecond() {
    Rule rule = Rule.of(FIXED_WINDOW, 1, ofHours(1));
    LocalLimiter here = node("test", rule);
    LocalLimiter there = node("test", rule);
    here.acquire("k");
    assertThat(there.acquire("k").allowed()).isFalse();
    assertThat(node("elsewhere", rule).acquire("k").allowed()).isTrue();

    here.reset("k");
    nodeClock.advanceMicros(1_000_000);

    assertThat(there.acquire("k").allowed()).isTrue();
  }

  @Test
  void callsThatArriveWhileRedisWorksShareAScript() {
    LocalLimiter limiter = node("test", Rule.of(FIXED_WINDOW, 100, ofHours(1)));
    redis.freeze();
    List<CompletableFuture<Decision>> calls =
        IntStream.range(0, 2000)
            .mapToObj(i -> limiter.acquireAsync("k" + i % 10).toCompletableFuture())
            .toList();
    redis.thaw();

    assertThat(calls.stream().filter(call -> call.join().allowed())).hasSize(1000);
    assertThat(scriptsSent()).isEqualTo(3);
  }

  @Test
  void aCallbackMayCallTheLimiterAndBlock() {
    LocalLimiter limiter = node("test", Rule.of(FIXED_WINDOW, 5, ofHours(1)));
    redis.freeze();
    var second = limiter.acquireAsync("k").thenApply(first -> limiter.acquire("k"));
    redis.thaw();
    assertThat(second.toCompletableFuture().join().remaining()).isEqualTo(3);
    assertThat(limiter.counts().degraded()).isZero();
  }

  @Test
  void anEmptiedScriptCacheIsNoOutage() {
    LocalLimiter limiter = node("test", Rule.of(FIXED_WINDOW, 5, ofHours(1)));
    limiter.acquire("k");
    redis.command("SCRIPT", "FLUSH");
    Decision next = limiter.acquire("k");
    assertThat(next.degraded()).isFalse();
    assertThat(next.remaining()).isEqualTo(3);
  }

  private LocalLimiter node(String namespace, Rule rule) {
    Limits limits =
        new Limits(
            link, namespace, meters, RedisCounters.BATCH, nodeClock::nanoTime, null, () -> {});
    nodes.add(limits);
    limits.put(Policy.of("p", rule));
    return limits.limiter("p");
  }

  private long scriptsSent() {
    return meters.get("doorbuster.limit.batch.size").summary().count();
  }

  private static List<String> counters() {
    return redis.list("KEYS", "*:test:*");
  }

  private static long number(String... words) {
    return Long.parseLong(redis.command(words));
  }
}
