package dev.doorbuster.internal.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.internal.async.Threads;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Fails calls that get no reply in time. Time is counted in ticks of a thread, not read from a
 * clock: a pause of this JVM is one tick, so replies that arrived during it are still read.
 */
final class Deadlines implements AutoCloseable {
  private static final long TICK_MILLIS = 50;

  private final Map<CompletableFuture<?>, Long> dueTicks = new ConcurrentHashMap<>();
  private final AtomicLong ticks = new AtomicLong();
  private final Duration timeout;
  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("redis-deadlines"));

  Deadlines(Duration timeout) {
    this.timeout = timeout;
    var unused = ticker.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, MILLISECONDS);
  }

  @SuppressWarnings("CollectionUndefinedEquality") // A call is equal only to itself.
  void watch(CompletableFuture<?> call) {
    dueTicks.put(call, ticks.get() + timeout.toMillis() / TICK_MILLIS);
    var unused = call.whenComplete((reply, failure) -> dueTicks.remove(call));
    if (ticker.isShutdown()) {
      expireUpTo(Long.MAX_VALUE);
    }
  }

  private void tick() {
    expireUpTo(ticks.incrementAndGet());
  }

  private void expireUpTo(long tick) {
    dueTicks.forEach(
        (call, due) -> {
          if (due <= tick) {
            call.completeExceptionally(
                new TimeoutException("no reply within " + timeout.toMillis() + " ms"));
          }
        });
  }

  @Override
  public void close() {
    ticker.shutdownNow();
    expireUpTo(Long.MAX_VALUE);
  }
}
