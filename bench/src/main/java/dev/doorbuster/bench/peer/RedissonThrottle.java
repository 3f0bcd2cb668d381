package dev.doorbuster.bench.peer;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.redisson.Redisson;
import org.redisson.api.RRateLimiter;
import org.redisson.api.RateType;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** Redisson's limiter, which is a sliding log, with an object kept for each key. */
public final class RedissonThrottle implements Throttle<Boolean>, AutoCloseable {
  private static final int TIMEOUT_MILLIS = 30_000;

  private final RedissonClient client;
  private final List<RRateLimiter> limiters;
  private final long limit;
  private final Duration window;

  public RedissonThrottle(
      String uri, int connections, int threads, List<String> keys, long limit, Duration window) {
    Config config = new Config().setNettyThreads(threads).setUseScriptCache(true);
    config
        .useSingleServer()
        .setAddress(uri)
        .setConnectionPoolSize(connections)
        .setConnectionMinimumIdleSize(connections)
        .setTimeout(TIMEOUT_MILLIS);
    this.client = Redisson.create(config);
    this.limiters = keys.stream().map(client::getRateLimiter).toList();
    this.limit = limit;
    this.window = window;
  }

  @Override
  public CompletionStage<?> prepare(int key) {
    return limiters.get(key).trySetRateAsync(RateType.OVERALL, limit, window);
  }

  @Override
  public CompletionStage<Boolean> acquire(int key) {
    return limiters.get(key).tryAcquireAsync();
  }

  @Override
  public boolean allowed(Boolean acquired) {
    return acquired;
  }

  @Override
  public long remaining(int key) {
    return limiters.get(key).availablePermits();
  }

  @Override
  public void close() {
    client.shutdown();
  }
}
