package dev.doorbuster.internal.limit;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.internal.redis.Script;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.RedisConnection;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.RedisServer.Flavor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random rules, calls and pauses: Lua and Java must match the model to the microsecond. */
class ModelTest {
  /** Raise it with -Ddoorbuster.seeds=N for a longer search. */
  private static final int SEEDS = Integer.getInteger("doorbuster.seeds", 40);

  private static final int STEPS = 25;
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final long[] LIMITS = {
    1, 2, 3, 7, 20, 100, 999_983, 1_000_000, 1_000_000_000_000L
  };
  private static final long[] WINDOW_MILLIS = {
    1, 7, 1000, 60_000, 3_600_001, 30 * DAY_MILLIS, 366 * DAY_MILLIS
  };

  @Test
  void luaAndJavaMatchTheModel() {
    search(RedisServer.shared(), 0, ModelTest::followTheModel);
  }

  @Test
  void luaAndJavaAgreeAcrossEdits() {
    search(RedisServer.shared(), 0, ModelTest::agreeAcrossEdits);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"REDIS_6_2", "REDIS_8", "VALKEY"})
  void soTheyDoOnOtherServers(Flavor flavor) {
    try (RedisServer redis = RedisServer.start(flavor)) {
      search(redis, flavor.name().hashCode(), ModelTest::followTheModel);
      search(redis, flavor.name().hashCode(), ModelTest::agreeAcrossEdits);
    }
  }

  private interface Property {
    void check(Random random, Twins twins);
  }

  private static void search(RedisServer redis, long firstSeed, Property property) {
    try (RedisLink link = RedisLink.open(redis.uri() + "?timeout=60s");
        RedisConnection control = redis.connect()) {
      for (long seed = firstSeed; seed < firstSeed + SEEDS; seed++) {
        try {
          property.check(new Random(seed * 0x9E3779B97F4A7C15L), new Twins(link, control));
        } catch (AssertionError e) {
          throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
        }
      }
    }
  }

  private static void followTheModel(Random random, Twins twins) {
    int count = random.nextBoolean() ? 1 : 2 + random.nextInt(2);
    List<Rule> rules = Stream.generate(() -> rule(random)).limit(count).toList();
    Map<String, PlainModel> models = new HashMap<>();
    Reading last = new Reading(0, 0, 0, 0);
    for (int step = 0; step < STEPS; step++) {
      ScriptBatch batch = batch(random, rules, 3);
      List<List<Reading>> answers = twins.take(rules, batch);
      for (int i = 0; i < answers.size(); i++) {
        ScriptBatch.Run run = batch.runs().get(i);
        List<Reading> expected =
            models
                .computeIfAbsent(run.first().key, key -> new PlainModel(rules))
                .take(twins.clock.micros(), run.first().cost, run.tries());
        assertThat(answers.get(i)).as("step %s under %s", step, rules).isEqualTo(expected);
        last = expected.get(random.nextInt(count));
      }
      twins.clock.advanceMicros(pause(random, rules.get(random.nextInt(count)), last));
    }
  }

  private static void agreeAcrossEdits(Random random, Twins twins) {
    Rule rule = rule(random);
    for (int step = 0; step < STEPS; step++) {
      // Right before the edit, so that neither twin has let the key expire under the old rule.
      ScriptBatch before = new ScriptBatch(1, 0);
      before.add(call("k0", 1, true));
      twins.take(List.of(rule), before);
      rule = random.nextInt(4) == 0 ? rule(random) : rule(random, rule.algorithm());
      Reading last = twins.take(List.of(rule), before).get(0).get(0);
      twins.clock.advanceMicros(pause(random, rule, last));
      twins.take(List.of(rule), batch(random, List.of(rule), 1));
    }
  }

  private static Rule rule(Random random) {
    return rule(random, List.of(Algorithm.values()).get(random.nextInt(Algorithm.values().length)));
  }

  private static Rule rule(Random random, Algorithm algorithm) {
    long limit = LIMITS[random.nextInt(LIMITS.length)];
    Duration window = Duration.ofMillis(WINDOW_MILLIS[random.nextInt(WINDOW_MILLIS.length)]);
    Rule rule = Rule.of(algorithm, limit, window);
    return algorithm == Algorithm.TOKEN_BUCKET && random.nextBoolean()
        ? rule.withBurst(1 + random.nextLong(Math.min(3 * limit, 3_000_000)))
        : rule;
  }

  private static ScriptBatch batch(Random random, List<Rule> rules, int keys) {
    long costMax = Math.min(1_000_000, rules.stream().mapToLong(Rule::burst).min().orElseThrow());
    ScriptBatch batch = new ScriptBatch(rules.size(), 0);
    for (int runs = 1 + random.nextInt(4); runs > 0; runs--) {
      String key = "k" + random.nextInt(keys);
      int cost = random.nextBoolean() ? 1 : (int) (1 + random.nextLong(costMax));
      boolean spends = random.nextInt(6) > 0;
      for (int calls = 1 + random.nextInt(3); calls > 0; calls--) {
        batch.add(call(key, cost, spends));
      }
    }
    return batch;
  }

  private static LimitCall call(String key, int cost, boolean spends) {
    return new LimitCall(key, cost, spends, Runnable::run);
  }

  /** Often ends just on, or just short of, a moment at which the answer changes. */
  private static long pause(Random random, Rule rule, Reading last) {
    long window = Counter.windowMicros(rule);
    return switch (random.nextInt(8)) {
      case 0 -> 0;
      case 1, 2 -> Math.max(0, last.waitMicros() - random.nextInt(2));
      case 3 -> Math.max(0, last.resetMicros() - random.nextInt(2));
      case 4 -> window - random.nextInt(2);
      case 5 -> random.nextLong(window);
      default -> random.nextLong(window / 10);
    };
  }

  /** Sends each batch to both, and fails if they differ. */
  private static final class Twins {
    final TestClock clock;
    private final RedisLink link;
    private final Script script;
    private final LocalCounters local;
    private final String namespace = UUID.randomUUID().toString();

    Twins(RedisLink link, RedisConnection control) {
      this.link = link;
      this.clock = new TestClock(control);
      this.script = clock.batchScript();
      this.local = new LocalCounters(clock::nanoTime);
    }

    List<List<Reading>> take(List<Rule> rules, ScriptBatch batch) {
      List<String> prefixes =
          IntStream.range(0, rules.size()).mapToObj(r -> namespace + ":" + r + ":").toList();
      byte[][] keys =
          ScriptBatch.keys(
              prefixes.stream().map(p -> p.getBytes(US_ASCII)).toList(), batch.subjects());
      byte[][] args = batch.args(rules.stream().flatMap(r -> RuleArgs.of(r).stream()).toList());
      List<List<Reading>> answers = new ArrayList<>();
      batch.read(
          link.eval(script, keys, args).join(),
          (run, lua) -> {
            assertThat(local.take(prefixes, run.first().key, rules, run.first().cost, run.tries()))
                .as("Java against Lua under %s", rules)
                .isEqualTo(lua);
            answers.add(lua);
          });
      return answers;
    }
  }
}
