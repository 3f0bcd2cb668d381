package dev.doorbuster.bench.scenario;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Sample;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.measure.Zipf;
import dev.doorbuster.bench.peer.Bucket4jThrottle;
import dev.doorbuster.bench.peer.Connections;
import dev.doorbuster.bench.peer.RedissonThrottle;
import dev.doorbuster.bench.peer.Throttle;
import dev.doorbuster.bench.peer.WindowScript;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The rate limiter's scenarios. Except in Zipf order, keys are called in turn, so that with many of
 * them Doorbuster has no calls to fold together, and Bucket4j none that conflict.
 */
final class Throttles {
  /** Long, so that what was spent in a trial is still counted when it is checked. */
  static final Duration WINDOW = Duration.ofDays(1);

  private static final String ONE_CONNECTION = "1 connection";
  private static final int IN_FLIGHT = 1024;

  /** Bounded, since a client times out calls that queue for long. */
  static final int SET_UP_IN_FLIGHT = 256;

  private static final int KEYS_CHECKED = 20;
  private static final long CALLS_PER_SECOND_MAX = 50_000_000;

  private static final long ZIPF_LIMIT = 100;

  /** The share that is refused grows with the calls made, so all get the same number. */
  private static final long ZIPF_CALLS_PER_SECOND = 400_000;

  private final Stage stage;
  private final @Nullable Zipf zipf;
  private final List<String> keys;
  private final long limit;

  private Throttles(Stage stage, int keyCount, boolean skewed) {
    this.stage = stage;
    this.zipf = skewed ? new Zipf(keyCount) : null;
    this.keys = keys(keyCount);
    long seconds = stage.plan().roundTime().toSeconds() + 1;
    this.limit = skewed ? ZIPF_LIMIT : Math.max(10_000, seconds * CALLS_PER_SECOND_MAX / keyCount);
  }

  static void manyKeys(Stage stage) throws Exception {
    everyAlgorithm(new Throttles(stage, stage.plan().scaled(10_000), false));
  }

  static void zipf(Stage stage) throws Exception {
    everyAlgorithm(new Throttles(stage, stage.plan().scaled(100_000), true));
  }

  private static void everyAlgorithm(Throttles on) throws Exception {
    // Without its batching, Bucket4j's calls on a busy key undo each other.
    boolean batching = on.zipf != null;
    on.stage
        .contest()
        .run(
            on.ours(Algorithm.FIXED_WINDOW),
            on.script(),
            untuned(on.script()),
            on.ours(Algorithm.TOKEN_BUCKET),
            on.bucket4j(batching),
            untuned(on.bucket4j(batching)),
            on.ours(Algorithm.SLIDING_LOG),
            on.redisson(),
            on.ours(Algorithm.SLIDING_WINDOW));

    on.target("token_bucket", "bucket4j");
    on.target("sliding_log", "redisson");
  }

  static void oneKey(Stage stage) throws Exception {
    Throttles on = new Throttles(stage, 1, false);
    stage.contest().run(on.ours(Algorithm.TOKEN_BUCKET), on.bucket4j(true));
    on.target("token_bucket", "bucket4j");
  }

  static List<String> keys(int count) {
    return IntStream.range(0, count).mapToObj(i -> "user-" + (1_000_000 + i)).toList();
  }

  static String name(Algorithm algorithm) {
    return algorithm.name().toLowerCase(Locale.ROOT);
  }

  private void target(String ours, String peer) {
    Report report = stage.report();
    report.atLeast(ours + " / " + peer, report.rate(ours) / report.rate(peer), 1);
  }

  private Contender ours(Algorithm algorithm) {
    return Contender.of(
        name(algorithm),
        "defaults",
        trials(algorithm == Algorithm.TOKEN_BUCKET, () -> ours(stage, algorithm, keys, limit)));
  }

  /** Denies without Redis, so that no answer from this JVM's own counters is counted. */
  static Throttle<Decision> ours(Stage stage, Algorithm algorithm, List<String> keys, long limit) {
    RateLimits limits = stage.own(RateLimits.builder().redis(stage.redisUri()).build());
    Rule rule = Rule.of(algorithm, limit, WINDOW);
    Function<String, Limiter> named =
        name -> {
          limits.put(Policy.builder(name).rule(rule).whenRedisDown(WhenRedisDown.DENY).build());
          return limits.limiter(name);
        };
    return new Throttle<>() {
      private volatile Limiter limiter = named.apply("api");
      private int trials;

      /** A new policy, since a node remembers the keys that it has seen refused. */
      @Override
      public void restart() {
        limiter = named.apply("%03x".formatted(++trials));
      }

      @Override
      public CompletionStage<Decision> acquire(int key) {
        return limiter.acquireAsync(keys.get(key));
      }

      @Override
      public boolean allowed(Decision decision) {
        return decision.allowed();
      }

      @Override
      public boolean decided(Decision decision) {
        return !decision.degraded();
      }

      @Override
      public long remaining(int key) {
        return limiter.peek(keys.get(key)).remaining();
      }
    };
  }

  private Contender script() {
    return onLettuce("script", false, links -> new WindowScript(links, keys, limit, WINDOW));
  }

  private Contender bucket4j(boolean batching) {
    return onLettuce(
        "bucket4j", true, links -> new Bucket4jThrottle(links, keys, limit, WINDOW, batching));
  }

  /** A peer on Lettuce as it comes, which is how most teams run it. No target is set against it. */
  private static Contender untuned(Contender peer) {
    return Contender.of(
            peer.name() + "_untuned",
            ONE_CONNECTION,
            requireNonNull(peer.settings().get(ONE_CONNECTION)))
        .untimed();
  }

  private Contender onLettuce(
      String name, boolean refills, Function<Connections, Throttle<?>> peer) {
    Map<String, Trial.Setup> settings = new LinkedHashMap<>();
    for (int count : keys.size() == 1 ? List.of(1) : List.of(1, 4)) {
      for (boolean joined : List.of(false, true)) {
        settings.put(
            (count == 1 ? ONE_CONNECTION : count + " connections")
                + (joined ? ", joined writes" : ""),
            trials(
                refills,
                () -> peer.apply(stage.own(new Connections(stage.redisUri(), count, joined)))));
      }
    }
    return new Contender(name, settings, true);
  }

  private Contender redisson() {
    Map<String, Trial.Setup> settings = new LinkedHashMap<>();
    for (int[] setting : new int[][] {{16, 1}, {64, 2}, {256, 2}}) {
      settings.put(
          setting[0] + " connections, " + setting[1] + " I/O threads",
          trials(
              false,
              () ->
                  stage.own(
                      new RedissonThrottle(
                          stage.redisUri(), setting[0], setting[1], keys, limit, WINDOW))));
    }
    return new Contender("redisson", settings, true);
  }

  /** Makes the throttle at its first trial, so that one left out by --only costs nothing. */
  private Trial.Setup trials(boolean refills, Supplier<Throttle<?>> maker) {
    Map<String, Throttle<?>> made = new HashMap<>();
    return pace -> trial(made.computeIfAbsent("", unused -> maker.get()), refills);
  }

  private <T> Trial trial(Throttle<T> throttle, boolean refills) throws Exception {
    stage.redis().command("FLUSHALL");
    prepare(throttle, keys.size());
    return zipf == null ? inTurn(throttle, refills) : skewed(throttle, zipf);
  }

  static void prepare(Throttle<?> throttle, int keys) throws Exception {
    throttle.restart();
    callEach(keys, 1, throttle::prepare, answer -> true);
  }

  /** Goes through the keys so many times, and fails on any answer but the expected one. */
  static <T> void callEach(
      int keys, int times, IntFunction<CompletionStage<? extends T>> call, Predicate<T> expected)
      throws Exception {
    AtomicInteger calls = new AtomicInteger();
    long due = (long) keys * times;
    Sample sample =
        Load.async(
                SET_UP_IN_FLIGHT,
                () -> call.apply(calls.getAndIncrement() % keys).thenApply(expected::test),
                ok -> ok)
            .run(Pace.flatOut(Pace.Phase.ROUND, Duration.ofMinutes(10)).atMost(due));
    Checks.equal("set-up calls that succeeded", sample.expected(), due);
  }

  /** Both answers count. A day refills too little to matter within a trial. */
  private <T> Trial skewed(Throttle<T> throttle, Zipf order) {
    AtomicLong calls = new AtomicLong();
    LongAdder allowed = new LongAdder();
    Load load =
        Load.async(
            IN_FLIGHT,
            () -> throttle.acquire(order.at(calls.getAndIncrement())),
            answer -> {
              allowed.add(throttle.allowed(answer) ? 1 : 0);
              return throttle.decided(answer);
            });
    return Trial.of(
            pace ->
                load.run(
                    pace.timetabled()
                        ? pace
                        : pace.atMost((long) (ZIPF_CALLS_PER_SECOND * pace.seconds()))
                            .within(pace.time().multipliedBy(4))))
        .checked(
            sample -> {
              long[] made = new long[keys.size()];
              LongStream.range(0, calls.get()).forEach(call -> made[order.at(call)]++);
              long due = LongStream.of(made).map(count -> Math.min(count, limit)).sum();
              Checks.between("calls allowed", allowed.sum(), due - sample.unexpected(), due);
            });
  }

  private <T> Trial inTurn(Throttle<T> throttle, boolean refills) {
    int keyCount = keys.size();
    AtomicLong calls = new AtomicLong();
    long startNanos = System.nanoTime();
    Load load =
        Load.async(
            IN_FLIGHT,
            () -> throttle.acquire((int) (calls.getAndIncrement() % keyCount)),
            throttle::allowed);
    return Trial.of(load)
        .checked(
            sample -> {
              for (int key = 0; key < keyCount; key += Math.max(1, keyCount / KEYS_CHECKED)) {
                long made = (calls.get() + keyCount - 1 - key) / keyCount;
                long counted = limit - throttle.remaining(key);
                double share = (double) (System.nanoTime() - startNanos) / WINDOW.toNanos();
                long refilled = refills ? (long) Math.ceil(limit * share) : 0;
                if (counted > made || counted < made - refilled - sample.unexpected()) {
                  throw new IllegalStateException(
                      keys.get(key) + " was called " + made + " times, and counted " + counted);
                }
              }
            });
  }
}
