package dev.doorbuster.internal.limit;

import dev.doorbuster.internal.async.Ticker;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Recent refusals, each kept until its wait is over but at most a second, so that a reset made on
 * another node takes hold. Bounded: when it is full, Redis answers the rest. Thread-safe.
 */
final class Refusals<K, V> {
  private static final int ENTRIES_MAX = 65_536;
  private static final long MEMORY_NANOS_MAX = TimeUnit.SECONDS.toNanos(1);

  /** A refusal, and the whole milliseconds since it was made. */
  record Recalled<V>(V refusal, long ageMillis) {}

  private record Entry<V>(V refusal, long madeAtNanos, long memoryNanos) {
    boolean lapsed(long now) {
      return now - madeAtNanos >= memoryNanos;
    }
  }

  private final ConcurrentHashMap<K, Entry<V>> entries = new ConcurrentHashMap<>();
  private final Ticker ticker;
  private volatile long sweptAtNanos;

  Refusals(Ticker ticker) {
    this.ticker = ticker;
    this.sweptAtNanos = ticker.nanos();
  }

  @Nullable Recalled<V> recall(K key) {
    if (entries.isEmpty()) {
      return null;
    }
    long now = ticker.nanos();
    sweep(now);
    Entry<V> entry = entries.get(key);
    if (entry == null || entry.lapsed(now)) {
      return null;
    }
    return new Recalled<>(
        entry.refusal(), Math.max(0, TimeUnit.NANOSECONDS.toMillis(now - entry.madeAtNanos())));
  }

  void remember(K key, V refusal, long waitMillis) {
    long now = ticker.nanos();
    sweep(now);
    if (entries.size() < ENTRIES_MAX || entries.containsKey(key)) {
      long memoryNanos = Math.min(MEMORY_NANOS_MAX, TimeUnit.MILLISECONDS.toNanos(waitMillis));
      entries.put(key, new Entry<>(refusal, now, memoryNanos));
    }
  }

  void forget(K key) {
    entries.remove(key);
  }

  private void sweep(long now) {
    // Two threads may both sweep, which does no harm.
    if (now - sweptAtNanos >= MEMORY_NANOS_MAX) {
      sweptAtNanos = now;
      entries.values().removeIf(entry -> entry.lapsed(now));
    }
  }
}
