package dev.doorbuster.internal.limit;

import static dev.doorbuster.internal.limit.PoliciesTest.assertFails;
import static dev.doorbuster.limit.Algorithm.FIXED_WINDOW;
import static dev.doorbuster.limit.Algorithm.SLIDING_LOG;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Code;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.LocalLimiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.RedisServer.Flavor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What callers are told when Redis cannot decide. */
class RedisDownTest {
  private static final Rule THREE = Rule.of(FIXED_WINDOW, 3, ofHours(1));

  private final RedisServer redis = RedisServer.start();
  private RateLimits limits;

  @AfterEach
  void stop() {
    limits.close();
    redis.close();
  }

  @Test
  void eachPolicyChoosesWhatHappens() {
    limits = RateLimits.builder().redis(redis.uri() + "?timeout=60s").build();
    LocalLimiter local = put(Policy.builder("local"));
    LocalLimiter allow = put(Policy.builder("allow").whenRedisDown(WhenRedisDown.ALLOW));
    LocalLimiter deny = put(Policy.builder("deny").whenRedisDown(WhenRedisDown.DENY));
    LocalLimiter shadow =
        put(Policy.builder("shadow").whenRedisDown(WhenRedisDown.DENY).shadow(true));
    assertThat(local.acquire("k").degraded()).isFalse();

    redis.kill();

    assertThat(five(local)).allMatch(Decision::degraded).filteredOn(Decision::allowed).hasSize(3);
    assertThat(five(allow)).allMatch(Decision::degraded).allMatch(Decision::allowed);
    assertThat(five(shadow)).allMatch(Decision::degraded).allMatch(Decision::allowed);
    assertFails(() -> deny.acquire("k"), Code.UNAVAILABLE, "policy \"deny\" denies calls");
    assertThat(local.counts().degraded()).isEqualTo(5);
    assertFails(
        () -> local.reset("k"),
        Code.UNAVAILABLE,
        "is unavailable, so the key was reset on this node only");
    assertThat(local.peek("k").remaining()).isEqualTo(3);

    redis.restart();

    Await.until(() -> !local.peek("k").degraded());
    assertThat(five(deny)).noneMatch(Decision::degraded).filteredOn(Decision::allowed).hasSize(3);
  }

  @Test
  void aLostReplySpendsOnce() {
    try (FaultProxy proxy = FaultProxy.start()) {
      limits = RateLimits.builder().redis(redis.uriThrough(proxy) + "?timeout=60s").build();
      LocalLimiter limiter = put(Policy.builder("p"));
      limiter.acquire("warm");

      proxy.dropReplies();
      CompletableFuture<Decision> lost = limiter.acquireAsync("k").toCompletableFuture();
      Await.until("Redis to count it", () -> redis.list("KEYS", "*:k").size() == 1);
      proxy.cut();
      proxy.heal();

      assertThat(lost.join().degraded()).isTrue();
      Await.until(() -> !limiter.peek("k").degraded());
      assertThat(limiter.peek("k").remaining()).isEqualTo(2);
    }
  }

  @Test
  void callsWaitingOnAFrozenRedisAreAllAnswered() {
    limits = RateLimits.builder().redis(redis.uri()).build();
    LocalLimiter limiter = put(Policy.builder("p"));
    redis.freeze();

    List<CompletableFuture<Decision>> calls = many(limiter, 10_000, 1000);

    assertThat(calls.stream().map(CompletableFuture::join))
        .allMatch(Decision::degraded)
        .filteredOn(Decision::allowed)
        .hasSize(3000);
  }

  @Tag("slow")
  @Test
  void theQueueIsBoundedInLengthAndInTime() {
    limits = RateLimits.builder().redis(redis.uri() + "?timeout=60s").build();
    LocalLimiter limiter = put(Policy.builder("p"));
    redis.freeze();

    List<CompletableFuture<Decision>> calls = many(limiter, 65_536, 65_536);
    assertFails(() -> limiter.acquire("k"), Code.UNAVAILABLE, "65536 calls are waiting for Redis");
    Await.pause(ofMillis(3100));
    redis.thaw();

    assertThat(calls.get(0).join().allowed()).isTrue();
    assertFails(() -> Threads.await(calls.get(65_535)), Code.UNAVAILABLE, "overloaded");
    assertThat(limiter.peek("k65535").remaining()).isEqualTo(3);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aBarredCommandIsNoOpenDoor(Flavor flavor) {
    try (RedisServer strict =
        RedisServer.startWithUser(flavor, "app", "secret", "~*", "+@all", "-lindex")) {
      limits = RateLimits.builder().redis(strict.uri() + "?timeout=60s").build();
      limits.put(Policy.of("log", Rule.of(SLIDING_LOG, 3, ofHours(1))));

      assertThat(five(limits.limiter("log")))
          .allMatch(Decision::degraded)
          .filteredOn(Decision::allowed)
          .hasSize(3);
      assertThat(five(put(Policy.builder("window")))).noneMatch(Decision::degraded);
    }
  }

  private LocalLimiter put(Policy.Builder builder) {
    Policy policy = builder.rule(THREE).build();
    limits.put(policy);
    return limits.limiter(policy.id());
  }

  private static List<Decision> five(LocalLimiter limiter) {
    return Stream.generate(() -> limiter.acquire("k")).limit(5).toList();
  }

  private static List<CompletableFuture<Decision>> many(LocalLimiter limiter, int calls, int keys) {
    return IntStream.range(0, calls)
        .mapToObj(i -> limiter.acquireAsync("k" + i % keys).toCompletableFuture())
        .toList();
  }
}
