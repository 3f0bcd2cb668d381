package dev.doorbuster.internal.limit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.heap.HeapShare;
import dev.doorbuster.limit.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Counters in this JVM, in a bounded amount of heap. When it is full the keys called least often
 * are forgotten, so a flood of new keys does not free the busy ones. Thread-safe.
 */
public final class LocalCounters {
  private static final long BYTES_MAX = 256L << 20;
  private static final int ENTRY_BYTES = 208;
  private static final int LOCKS = 256;
  private static final List<String> NO_PREFIX = List.of("");

  private record Entry(Counter counter, long lifeMicros) {}

  private final Ticker ticker;
  private final Cache<String, Entry> entries;
  private final List<Object> locks = Stream.generate(Object::new).limit(LOCKS).toList();

  public LocalCounters(Ticker ticker) {
    this(ticker, Math.min(HeapShare.RATE_COUNTERS.bytes(), BYTES_MAX));
  }

  LocalCounters(Ticker ticker, long heapBytesMax) {
    this.ticker = ticker;
    this.entries =
        Caffeine.newBuilder()
            .ticker(ticker::nanos)
            .executor(Runnable::run)
            .maximumWeight(heapBytesMax)
            .weigher(
                (String key, Entry entry) ->
                    ENTRY_BYTES + 2 * key.length() + entry.counter().extraBytes())
            .expireAfter(new UntilReset())
            .build();
  }

  /** Tries one call. Returns 0 if it is allowed and spent, else the wait in milliseconds. */
  public long take(String key, Rule rule, long cost) {
    Reading reading = take(NO_PREFIX, key, List.of(rule), cost, 1).get(0);
    return reading.allowed() == 1 ? 0 : reading.waitMillis();
  }

  /** Tries calls against all rules or none, as limit-batch.lua does. Each rule has a key prefix. */
  List<Reading> take(
      List<String> prefixes, String subject, List<Rule> rules, long cost, int calls) {
    List<Reading> readings = new ArrayList<>(rules.size());
    synchronized (lock(subject)) {
      long now = Math.floorDiv(ticker.nanos(), 1000);
      int allowed = calls;
      if (rules.size() == 1) {
        return List.of(takeOne(prefixes.get(0) + subject, rules.get(0), now, cost, calls));
      }
      for (int r = 0; r < rules.size(); r++) {
        readings.add(takeOne(prefixes.get(r) + subject, rules.get(r), now, cost, 0));
        allowed = Counter.fitting(allowed, cost, readings.get(r).remaining());
      }
      for (int r = 0; r < rules.size(); r++) {
        if (allowed > 0 || readings.get(r).remaining() < cost) {
          readings.set(
              r,
              takeOne(
                  prefixes.get(r) + subject,
                  rules.get(r),
                  now,
                  cost,
                  allowed > 0 ? allowed : calls));
        }
      }
    }
    return readings;
  }

  private Reading takeOne(String key, Rule rule, long now, long cost, int calls) {
    Entry entry = entries.getIfPresent(key);
    Counter counter =
        entry != null && entry.counter().algorithm() == rule.algorithm()
            ? entry.counter()
            : Counter.fresh(rule.algorithm());
    Reading reading = counter.take(rule, now, cost, calls);
    if (calls > 0) {
      entries.put(key, new Entry(counter, reading.resetMicros()));
    }
    return reading;
  }

  void reset(List<String> prefixes, String subject) {
    synchronized (lock(subject)) {
      prefixes.forEach(prefix -> entries.invalidate(prefix + subject));
    }
  }

  long size() {
    return entries.estimatedSize();
  }

  private Object lock(String subject) {
    return locks.get(Math.floorMod(subject.hashCode(), LOCKS));
  }

  private static final class UntilReset implements Expiry<String, Entry> {
    /** The cache reads the clock a little after the counter's own "now". */
    private static final long SLACK_MICROS = 1_000_000;

    @Override
    public long expireAfterCreate(String key, Entry entry, long nanoTime) {
      return TimeUnit.MICROSECONDS.toNanos(entry.lifeMicros() + SLACK_MICROS);
    }

    @Override
    public long expireAfterUpdate(String key, Entry entry, long nanoTime, long leftNanos) {
      return expireAfterCreate(key, entry, nanoTime);
    }

    @Override
    public long expireAfterRead(String key, Entry entry, long nanoTime, long leftNanos) {
      return leftNanos;
    }
  }
}
