package dev.doorbuster.bench.scenario;

import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.peer.Bucket4jThrottle;
import dev.doorbuster.bench.peer.Connections;
import dev.doorbuster.bench.peer.RedissonThrottle;
import dev.doorbuster.bench.peer.Throttle;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.RedisServer;
import java.lang.management.ManagementFactory;
import java.util.List;

/** The scenario {@code limiter-memory}: what a key costs Redis, and what many cost this JVM. */
final class LimiterMemory {
  private static final int LIMIT = 100;
  private static final int HEAP_MIB_MAX = 256;
  private static final double MIB = 1 << 20;
  private static final int BUSY_KEY_EVERY = 1000;

  private LimiterMemory() {}

  static void run(Stage stage) throws Exception {
    for (Algorithm algorithm : Algorithm.values()) {
      if (stage.plan().includes(Throttles.name(algorithm))) {
        inProcess(stage, algorithm);
      }
    }
    stage
        .report()
        .atMost("heap allowed, MiB", Runtime.getRuntime().maxMemory() / MIB, HEAP_MIB_MAX);

    // More keys than calls in flight, so that no two calls for one key share an entry of a log.
    List<String> keys =
        Throttles.keys(Math.max(2 * Throttles.SET_UP_IN_FLIGHT, stage.plan().scaled(4_000)));
    String uri = stage.redisUri();
    for (Algorithm algorithm : Algorithm.values()) {
      inRedis(
          stage, Throttles.name(algorithm), Throttles.ours(stage, algorithm, keys, LIMIT), keys);
    }
    Connections connections = stage.own(new Connections(uri, 1, true));
    inRedis(
        stage,
        "bucket4j",
        new Bucket4jThrottle(connections, keys, LIMIT, Throttles.WINDOW, false),
        keys);
    inRedis(
        stage,
        "redisson",
        stage.own(new RedissonThrottle(uri, 16, 1, keys, LIMIT, Throttles.WINDOW)),
        keys);
  }

  private static void inProcess(Stage stage, Algorithm algorithm) {
    int keys = stage.plan().scaled(10_000_000);
    try (RateLimits limits = RateLimits.builder().build()) {
      limits.put(Policy.of("api", Rule.of(algorithm, LIMIT, Throttles.WINDOW)));
      Limiter limiter = limits.limiter("api");
      long allowed = 0;
      long busyAllowed = 0;
      long startNanos = System.nanoTime();
      for (int i = 0; i < keys; i++) {
        allowed += limiter.acquire("user-" + i).allowed() ? 1 : 0;
        if (i % BUSY_KEY_EVERY == 0) {
          busyAllowed += limiter.acquire("busy").allowed() ? 1 : 0;
        }
      }
      double seconds = (System.nanoTime() - startNanos) / 1e9;
      if (allowed != keys || busyAllowed > LIMIT) {
        throw new IllegalStateException(
            allowed + " of " + keys + " new keys passed, and a busy one " + busyAllowed + " times");
      }
      ManagementFactory.getMemoryMXBean().gc();
      long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
      stage.report().add(Report.PER_SECOND, Throttles.name(algorithm), keys / seconds);
      stage.report().add("heapMiB", Throttles.name(algorithm), heap / MIB);
    }
    stage.report().note("The rate is of " + keys + " distinct keys, in process, on one thread.");
  }

  private static void inRedis(Stage stage, String name, Throttle<?> throttle, List<String> keys)
      throws Exception {
    if (!stage.plan().includes(name)) {
      return;
    }
    stage.report().add("bytesPerKey", name, bytesPerKey(stage, throttle, keys.size(), 1));
    stage
        .report()
        .add("bytesPerKeyAfter100", name, bytesPerKey(stage, throttle, keys.size(), LIMIT));
  }

  private static <T> double bytesPerKey(Stage stage, Throttle<T> throttle, int keys, int calls)
      throws Exception {
    Throttles.prepare(throttle, keys);
    Throttles.callEach(keys, calls, throttle::acquire, throttle::allowed);
    return freedPerKey(stage.redis(), keys);
  }

  /** Empties Redis. One transaction, so that no client's buffer changes between the readings. */
  private static double freedPerKey(RedisServer redis, int keys) {
    try (var connection = redis.connect()) {
      connection.command("MULTI");
      connection.command("INFO", "memory");
      connection.command("FLUSHALL", "SYNC");
      connection.command("INFO", "memory");
      List<Long> used =
          connection
              .command("EXEC")
              .lines()
              .filter(line -> line.startsWith("used_memory:"))
              .map(line -> Long.parseLong(line.substring(line.indexOf(':') + 1)))
              .toList();
      return Math.round((double) (used.get(0) - used.get(1)) / keys);
    }
  }
}
