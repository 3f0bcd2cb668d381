package dev.doorbuster.internal.limit;

import static dev.doorbuster.limit.Algorithm.FIXED_WINDOW;
import static dev.doorbuster.limit.Algorithm.SLIDING_LOG;
import static dev.doorbuster.limit.Algorithm.SLIDING_WINDOW;
import static dev.doorbuster.limit.Algorithm.TOKEN_BUCKET;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.LocalLimiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.RedisConnection;
import dev.doorbuster.testkit.RedisServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a caller sees, whether Lua or this JVM counts. {@link LimiterTest} runs it on each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LimiterCases {
  private RedisServer redis;
  private RedisLink link;
  private RedisConnection control;
  private TestClock clock;
  private SimpleMeterRegistry meters;
  private Limits limits;
  private LocalLimiter limiter;

  /** Returns the server that counts, or null for this JVM. */
  abstract RedisServer server();

  @BeforeAll
  void connect() {
    redis = server();
    if (redis != null) {
      link = RedisLink.open(redis.uri() + "?timeout=60s");
      control = redis.connect();
    }
  }

  @AfterAll
  void disconnect() {
    if (redis != null) {
      link.close();
      control.close();
      redis.close();
    }
  }

  @BeforeEach
  void open() {
    clock = new TestClock(control);
    meters = new SimpleMeterRegistry();
    String namespace = UUID.randomUUID().toString();
    limits =
        new Limits(link, namespace, meters, clock.batchScript(), clock::nanoTime, null, () -> {});
    limiter = limits.limiter("p");
  }

  @AfterEach
  void close() {
    limits.list().forEach(p -> assertThat(limits.limiter(p.id()).counts().degraded()).isZero());
    limits.close();
  }

  @ParameterizedTest
  @EnumSource
  void anUnnamedRuleKeepsItsCountsWhereverItMoves(Algorithm algorithm) {
    Rule daily = Rule.of(algorithm, 3, Duration.ofDays(1));
    Rule minutely = Rule.of(algorithm, 10, ofMinutes(1));
    put(daily);
    limiter.acquire("k", 2);

    put(minutely, daily);
    assertThat(limiter.peekEach("k")).extracting(Decision::remaining).containsExactly(10L, 1L);
    limiter.acquire("k");
    put(minutely, daily);
    assertThat(limiter.peekEach("k")).extracting(Decision::allowed).containsExactly(true, false);

    put(Rule.of(algorithm, 7, Duration.ofHours(1)), daily, Rule.of(algorithm, 20, ofMinutes(1)));
    assertThat(limiter.peekEach("k")).extracting(Decision::remaining).startsWith(7L, 0L);
    assertThat(limiter.peekEach("k").get(2).remaining()).isLessThan(20);
    put(daily);
    assertThat(limiter.acquire("k").allowed()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void callsAtOnceGetExactlyTheLimitAndEachItsOwnRemainder(Algorithm algorithm) {
    put(Rule.of(algorithm, 100, ofMinutes(1)));

    List<CompletableFuture<Decision>> calls =
        IntStream.range(0, 1000)
            .parallel()
            .mapToObj(i -> limiter.acquireAsync("k").toCompletableFuture())
            .toList();

    assertThat(calls.stream().map(CompletableFuture::join).filter(Decision::allowed))
        .extracting(Decision::remaining)
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 100).boxed().toList());
    assertThat(limiter.counts().allowed()).isEqualTo(100);
    assertThat(limiter.counts().refused()).isEqualTo(900);
    assertThat(limiter.acquire("another").remaining()).isEqualTo(99);
  }

  @ParameterizedTest
  @CsvSource({
    "FIXED_WINDOW, 50000",
    "SLIDING_WINDOW, 70000",
    "SLIDING_LOG, 50000",
    "TOKEN_BUCKET, 10000"
  })
  void whoWaitsAsToldIsAllowedAndNoSooner(Algorithm algorithm, long waitMillis) {
    put(Rule.of(algorithm, 3, ofMinutes(1)));
    assertThat(passing(3)).isEqualTo(3);
    pass(ofSeconds(10));

    assertThat(limiter.acquire("k").retryAfter()).isEqualTo(ofMillis(waitMillis));
    pass(ofMillis(waitMillis - 1));
    assertThat(limiter.acquire("k").retryAfter()).isEqualTo(ofMillis(1));
    pass(ofMillis(1));
    assertThat(limiter.acquire("k").allowed()).isTrue();
  }

  /** One call opens the window; a crowd comes just before its end, and another just after. */
  @ParameterizedTest
  @CsvSource({"FIXED_WINDOW, 199", "SLIDING_WINDOW, 99", "SLIDING_LOG, 100", "TOKEN_BUCKET, 100"})
  void theBurstAtAWindowsEdge(Algorithm algorithm, int burst) {
    put(Rule.of(algorithm, 100, ofMinutes(1)));
    limiter.acquire("k");
    pass(ofMillis(59_999));
    int before = passing(101);
    pass(ofMillis(2));
    assertThat(before + passing(101)).isEqualTo(burst);
  }

  @Test
  void callsNeverExtendAFixedWindow() {
    put(Rule.of(FIXED_WINDOW, 5, ofSeconds(10)));
    for (int second = 0; second < 30; second++) {
      Decision decision = limiter.acquire("k");
      assertThat(decision.allowed()).isEqualTo(second % 10 < 5);
      assertThat(decision.resetAfter()).isEqualTo(ofSeconds(10 - second % 10));
      pass(ofSeconds(1));
    }
  }

  @Test
  void aBucketSavesUpNoMoreThanItsBurst() {
    put(Rule.of(TOKEN_BUCKET, 60, ofMinutes(1)).withBurst(5));
    assertThat(passing(10)).isEqualTo(5);
    pass(ofSeconds(2));
    assertThat(passing(10)).isEqualTo(2);
    pass(ofHours(1));
    assertThat(passing(10)).isEqualTo(5);
  }

  @ParameterizedTest
  @EnumSource
  void aCallRefusedByOneRuleSpendsFromNone(Algorithm algorithm) {
    Rule day = Rule.of(algorithm, 5, ofDays(1)).named("day");
    put(day, Rule.of(FIXED_WINDOW, 2, ofSeconds(1)).named("second"));
    assertThat(passing(10)).isEqualTo(2);
    assertThat(limiter.acquire("k").rule()).isEqualTo("second");
    pass(ofSeconds(1));
    assertThat(passing(10)).isEqualTo(2);
    pass(ofSeconds(1));

    Decision last = limiter.acquire("k");
    assertThat(last.allowed()).isTrue();
    assertThat(last.rule()).isEqualTo("day");
    assertThat(last.limit()).isEqualTo(5);
    assertThat(limiter.acquire("k").retryAfter()).isGreaterThan(ofHours(4));
  }

  @ParameterizedTest
  @EnumSource
  void aCostIsSpentWholeOrNotAtAll(Algorithm algorithm) {
    put(Rule.of(algorithm, 10, ofMinutes(1)));
    assertThat(limiter.acquire("k", 7).remaining()).isEqualTo(3);
    Decision refused = limiter.acquire("k", 4);
    assertThat(refused.allowed()).isFalse();
    assertThat(refused.remaining()).isEqualTo(3);
    assertThat(limiter.acquire("k", 3).allowed()).isTrue();
    assertThat(limiter.acquire("k", 4).remaining()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void aLookSpendsNothingAndAResetGivesAllBack(Algorithm algorithm) {
    put(Rule.of(algorithm, 2, ofMinutes(1)));
    assertThat(limiter.peek("k").remaining()).isEqualTo(2);
    assertThat(limiter.peek("k").resetAfter()).isZero();
    assertThat(passing(3)).isEqualTo(2);
    limiter.acquire("other");
    assertThat(limiter.peek("k").allowed()).isFalse();

    limiter.reset("k");

    assertThat(passing(3)).isEqualTo(2);
    assertThat(limiter.peek("other").remaining()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void aLoweredLimitAppliesToKeysAlreadyCounted(Algorithm algorithm) {
    put(Rule.of(algorithm, 100, ofMinutes(1)));
    limiter.acquire("k");
    limiter.acquire("busy", 50);

    put(Rule.of(algorithm, 3, ofMinutes(1)));

    assertThat(passing(100)).isEqualTo(2);
    Decision busy = limiter.acquire("busy");
    assertThat(busy.allowed()).isFalse();
    assertThat(busy.remaining()).isZero();
    pass(busy.retryAfter());
    assertThat(limiter.acquire("busy").allowed()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void aRaisedLimitOrAShorterWindowFreesARefusedKeyAtOnce(Algorithm algorithm) {
    put(Rule.of(algorithm, 3, ofDays(1)));
    assertThat(passing(10)).isEqualTo(3);
    put(Rule.of(algorithm, 5, ofDays(1)));
    assertThat(passing(10)).isEqualTo(2);
    put(Rule.of(algorithm, 5, ofMillis(100)));
    pass(ofMillis(200));
    assertThat(passing(10)).isEqualTo(5);
  }

  @Test
  void countsFollowARulesNameAndNotItsPlace() {
    Rule hour = Rule.of(SLIDING_LOG, 5, ofHours(1)).named("hour");
    put(hour);
    assertThat(passing(3)).isEqualTo(3);
    put(Rule.of(SLIDING_WINDOW, 100, ofDays(1)).named("day"), hour);
    assertThat(passing(10)).isEqualTo(2);
  }

  @Test
  void shadowModeCountsWhatItWouldRefuse() {
    Policy strict = Policy.of("p", Rule.of(FIXED_WINDOW, 3, ofMinutes(1)));
    limits.put(strict.toBuilder().shadow(true).build());

    assertThat(passing(9)).isEqualTo(9);
    Decision over = limiter.acquire("k");
    assertThat(over.shadowRefused()).isTrue();
    assertThat(over.retryAfter()).isZero();
    assertThat(limiter.counts().shadowRefused()).isEqualTo(7);
    assertThat(limiter.counts().refused()).isZero();
    assertThat(
            meters
                .get("doorbuster.limit.calls")
                .tags("policy", "p", "outcome", "shadow_refused")
                .functionCounter()
                .count())
        .isEqualTo(7);

    limits.put(strict);
    assertThat(passing(1)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"FIXED_WINDOW, 30", "SLIDING_WINDOW, 60", "SLIDING_LOG, 30", "TOKEN_BUCKET, 30"})
  void oneInThirtyDaysIsExact(Algorithm algorithm, int days) {
    put(Rule.of(algorithm, 1, ofDays(30)));
    assertThat(passing(1)).isEqualTo(1);
    assertThat(limiter.peek("k").retryAfter()).isEqualTo(ofDays(days));
    pass(ofDays(days).minusNanos(1000));
    assertThat(limiter.peek("k").allowed()).isFalse();
    pass(ofNanos(1000));
    assertThat(passing(2)).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "FIXED_WINDOW,   999999,  0",
    "FIXED_WINDOW,   1000000, 1000000",
    "SLIDING_WINDOW, 1000007, 7",
    "SLIDING_LOG,    999999,  0",
    "SLIDING_LOG,    1000000, 1000000",
    "TOKEN_BUCKET,   7,       7",
    "TOKEN_BUCKET,   999999,  999999"
  })
  void aMillionASecondIsExact(Algorithm algorithm, long micros, long freed) {
    put(Rule.of(algorithm, 1_000_000, ofSeconds(1)));
    assertThat(limiter.acquire("k", 999_998).allowed()).isTrue();
    assertThat(passing(3)).isEqualTo(2);
    clock.advanceMicros(micros);
    assertThat(limiter.peek("k").remaining()).isEqualTo(freed);
  }

  @Test
  void aCostThatCouldNeverPassIsAnError() {
    put(Rule.of(FIXED_WINDOW, 10, ofMinutes(1)));
    assertInvalid(11, "cost 11 is above the limit of rule \"1\", 10, so it could never pass");
    assertInvalid(0, "cost 0 is not between 1 and 1000000");
    assertInvalid(-1, "cost -1 is not between 1 and 1000000");
    put(Rule.of(TOKEN_BUCKET, 10, ofMinutes(1)).withBurst(4));
    assertInvalid(5, "cost 5 is above the burst of rule \"1\", 4, so it could never pass");
    assertThat(limiter.peek("k").remaining()).isEqualTo(4);
  }

  @Test
  void keysAreComparedByteForByte() {
    put(Rule.of(FIXED_WINDOW, 1, ofMinutes(1)));
    List<String> keys = List.of("a", "A", "é", "e\u0301", "{a}", "1:a", "用户", "😀", "*", "a b");
    keys.forEach(key -> assertThat(limiter.acquire(key).allowed()).as(key).isTrue());
    keys.forEach(key -> assertThat(limiter.acquire(key).allowed()).as(key).isFalse());
  }

  private void assertInvalid(long cost, String message) {
    assertThatThrownBy(() -> limiter.acquire("k", cost))
        .hasMessage(message)
        .isInstanceOfSatisfying(
            DoorbusterException.class, e -> assertThat(e.code()).isEqualTo(Code.INVALID));
    assertThat(limiter.acquireAsync("k", cost)).isCompletedExceptionally();
  }

  private void put(Rule... rules) {
    limits.put(Policy.of("p", rules));
  }

  private void pass(Duration time) {
    clock.advanceMicros(time.toNanos() / 1000);
  }

  private int passing(int calls) {
    return (int) IntStream.range(0, calls).filter(i -> limiter.acquire("k").allowed()).count();
  }
}
