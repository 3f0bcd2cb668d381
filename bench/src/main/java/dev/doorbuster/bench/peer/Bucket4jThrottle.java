package dev.doorbuster.bench.peer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.distributed.AsyncBucketProxy;
import io.github.bucket4j.distributed.ExpirationAfterWriteStrategy;
import io.github.bucket4j.distributed.proxy.optimization.Optimization;
import io.github.bucket4j.distributed.proxy.optimization.Optimizations;
import io.github.bucket4j.redis.lettuce.Bucket4jLettuce;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Bucket4j over Lettuce, with a bucket kept for each key, as its batching needs. */
public final class Bucket4jThrottle implements Throttle<Boolean> {
  private final List<AsyncBucketProxy> buckets = new ArrayList<>();

  public Bucket4jThrottle(
      Connections connections, List<String> keys, long limit, Duration window, boolean batching) {
    CompletableFuture<BucketConfiguration> rule =
        CompletableFuture.completedFuture(
            BucketConfiguration.builder()
                .addLimit(bandwidth -> bandwidth.capacity(limit).refillGreedy(limit, window))
                .build());
    for (String key : keys) {
      buckets.add(
          Bucket4jLettuce.casBasedBuilder(connections.of(buckets.size()))
              .expirationAfterWrite(ExpirationAfterWriteStrategy.fixedTimeToLive(window))
              .build()
              .asAsync()
              .builder()
              .withOptimization(batching ? Optimizations.batching() : Optimization.NONE_OPTIMIZED)
              .build(key.getBytes(US_ASCII), () -> rule));
    }
  }

  /** Makes the bucket, since a first call costs a second exchange. */
  @Override
  public CompletionStage<?> prepare(int key) {
    return buckets.get(key).reset();
  }

  @Override
  public CompletionStage<Boolean> acquire(int key) {
    return buckets.get(key).tryConsume(1);
  }

  @Override
  public boolean allowed(Boolean consumed) {
    return consumed;
  }

  @Override
  public long remaining(int key) {
    return buckets.get(key).getAvailableTokens().join();
  }
}
