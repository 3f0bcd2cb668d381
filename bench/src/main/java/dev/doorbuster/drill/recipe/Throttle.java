package dev.doorbuster.drill.recipe;

import dev.doorbuster.drill.history.History.Quota;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.RedisConnection;
import dev.doorbuster.testkit.RedisServer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A way to limit one key. */
interface Throttle extends AutoCloseable {
  /** Takes a call's first step. The result takes the rest, and tells whether the call passes. */
  Supplier<Boolean> begin();

  @Override
  void close();

  /** {@code GET} the count, and {@code INCR} it if it is under the limit. */
  static Throttle readThenIncrement(RedisServer server, Quota quota) {
    return overRedis(
        server,
        redis -> {
          String count = redis.command("GET", quota.policy());
          boolean under = count.isEmpty() || Long.parseLong(count) < quota.limit();
          return () -> {
            if (under && redis.command("INCR", quota.policy()).equals("1")) {
              redis.command("PEXPIRE", quota.policy(), "" + quota.windowMicros() / 1_000);
            }
            return under;
          };
        });
  }

  /** {@code INCR} the count, and {@code PEXPIRE} it on every call. */
  static Throttle renewingExpiry(RedisServer server, Quota quota) {
    return overRedis(
        server,
        redis -> {
          long count = Long.parseLong(redis.command("INCR", quota.policy()));
          return () -> {
            redis.command("PEXPIRE", quota.policy(), "" + quota.windowMicros() / 1_000);
            return count <= quota.limit();
          };
        });
  }

  /** Calls go to two nodes in turn, and all that are begun are in flight together. */
  static Throttle doorbuster(RedisServer server, Quota quota) {
    Rule rule =
        Rule.of(
            Algorithm.FIXED_WINDOW,
            quota.limit(),
            Duration.of(quota.windowMicros(), ChronoUnit.MICROS));
    List<RateLimits> nodes =
        Stream.generate(() -> RateLimits.builder().redis(server.uri()).build()).limit(2).toList();
    for (RateLimits node : nodes) {
      node.put(Policy.of(quota.policy(), rule));
      Await.until(
          "the limiter to reach Redis",
          () -> !node.limiter(quota.policy()).acquire("warm-up").degraded());
    }
    return new Throttle() {
      private int calls;

      @Override
      public Supplier<Boolean> begin() {
        Limiter limiter = nodes.get(calls++ % nodes.size()).limiter(quota.policy());
        return limiter.acquireAsync("user").thenApply(Decision::allowed).toCompletableFuture()
            ::join;
      }

      @Override
      public void close() {
        nodes.forEach(RateLimits::close);
      }
    };
  }

  private static Throttle overRedis(
      RedisServer server, Function<RedisConnection, Supplier<Boolean>> recipe) {
    RedisConnection redis = server.connect();
    return new Throttle() {
      @Override
      public Supplier<Boolean> begin() {
        return recipe.apply(redis);
      }

      @Override
      public void close() {
        redis.close();
      }
    };
  }
}
