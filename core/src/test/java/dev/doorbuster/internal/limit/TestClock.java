package dev.doorbuster.internal.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.internal.redis.Script;
import dev.doorbuster.testkit.RedisConnection;
import java.time.Instant;
import java.util.UUID;

/** One clock for this JVM and for the Lua, which moves only when a test moves it. */
final class TestClock {
  private static final String REAL_TIME = "redis.call('TIME')";

  private final String key = "clock:" + UUID.randomUUID();
  private final RedisConnection redis;

  /** In the future, so that Redis, on its own clock, expires nothing. */
  private volatile long micros = Instant.parse("2100-01-01T00:00:00Z").toEpochMilli() * 1000 + 137;

  /** With no connection it serves this JVM alone. */
  TestClock(RedisConnection redis) {
    this.redis = redis;
    advanceMicros(0);
  }

  long micros() {
    return micros;
  }

  long nanoTime() {
    return micros * 1000;
  }

  synchronized void advanceMicros(long step) {
    micros += step;
    if (redis != null) {
      redis.command("HSET", key, "s", "" + micros / 1_000_000, "us", "" + micros % 1_000_000);
    }
  }

  /** Returns the product's script, changed only in where it reads the time. */
  Script batchScript() {
    String source = RedisCounters.BATCH.source();
    assertThat(source).containsOnlyOnce(REAL_TIME);
    return Script.of(
        "limit-batch", source.replace(REAL_TIME, "redis.call('HMGET', '" + key + "', 's', 'us')"));
  }
}
