package dev.doorbuster.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.rig.Logs;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.RedisServer.Flavor;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** How the link meets a Redis that fails, and finds it again. */
class RedisLinkTest {
  private static final Script COUNT =
      Script.of("count", "return tostring(redis.call('INCR', KEYS[1]))");
  private static final Duration BACK_WITHIN = Duration.ofSeconds(5);

  /** Long enough for a busy machine to cause no outage of its own. */
  private static final String PATIENT = "?timeout=2s";

  enum Outage {
    DOWN("", RedisServer::kill, RedisServer::restart),
    FROZEN("", RedisServer::freeze, RedisServer::thaw),
    FULL(
        "OOM",
        redis -> redis.command("CONFIG", "SET", "maxmemory", "1"),
        redis -> redis.command("CONFIG", "SET", "maxmemory", "0")),
    READ_ONLY(
        "READONLY",
        // Its own replica, so that it connects to nothing else.
        redis -> redis.command("REPLICAOF", "127.0.0.1", "" + redis.port()),
        redis -> redis.command("REPLICAOF", "NO", "ONE"));

    final String reason;

    @SuppressWarnings("ImmutableEnumChecker") // Stateless.
    final Consumer<RedisServer> begin;

    @SuppressWarnings("ImmutableEnumChecker")
    final Consumer<RedisServer> end;

    Outage(String reason, Consumer<RedisServer> begin, Consumer<RedisServer> end) {
      this.reason = reason;
      this.begin = begin;
      this.end = end;
    }
  }

  @Tag("slow")
  @Execution(ExecutionMode.CONCURRENT)
  @ParameterizedTest
  @CsvSource({
    "DEFAULT, DOWN",
    "DEFAULT, FROZEN",
    "REDIS_6_2, FULL",
    "REDIS_6_2, READ_ONLY",
    "REDIS_8, FULL",
    "VALKEY, READ_ONLY"
  })
  void anOutageIsLoggedOnceEachWayAndEndsByItself(Flavor flavor, Outage outage) {
    try (RedisServer redis = RedisServer.start(flavor);
        Logs log = new Logs();
        RedisLink link = RedisLink.open(redis.uri() + PATIENT)) {
      assertThat(count(link)).isEqualTo(1);

      outage.begin.accept(redis);
      assertThatThrownBy(() -> count(link)).hasMessageContaining(outage.reason);
      for (int i = 0; i < 12; i++) {
        assertThat(link.up()).isFalse();
        assertThat(send(link)).as("a call fails without waiting").isCompletedExceptionally();
        Await.pause(Duration.ofMillis(100));
      }
      outage.end.accept(redis);

      assertBack(link, redis, log, outage);
    }
  }

  @Tag("slow")
  @Execution(ExecutionMode.CONCURRENT)
  @ParameterizedTest
  @EnumSource
  void anOutageAtStartUpIsNoError(Outage outage) {
    try (RedisServer redis = RedisServer.start();
        Logs log = new Logs()) {
      outage.begin.accept(redis);
      try (RedisLink link = RedisLink.open(redis.uri() + PATIENT)) {
        assertThat(link.up()).isFalse();
        outage.end.accept(redis);
        assertBack(link, redis, log, outage);
      }
    }
  }

  @Test
  void anIdleLinkNoticesAnOutage() {
    try (RedisServer redis = RedisServer.start();
        RedisLink link = RedisLink.open(redis.uri() + PATIENT)) {
      assertThat(link.up()).isTrue();
      redis.kill();
      Await.until(BACK_WITHIN, () -> !link.up());
    }
  }

  @Tag("slow")
  @Execution(ExecutionMode.CONCURRENT)
  @Test
  void aCallThatTimedOutIsNeverSentAgain() {
    try (RedisServer redis = RedisServer.start();
        FaultProxy proxy = FaultProxy.start();
        RedisLink link = RedisLink.open(redis.uriThrough(proxy) + PATIENT)) {
      assertThat(count(link)).isEqualTo(1);
      proxy.dropReplies();
      assertThatThrownBy(() -> count(link)).hasMessageContaining("no reply within 2000 ms");
      proxy.heal();
      Await.until(BACK_WITHIN, link::up);
      assertThat(count(link)).isEqualTo(3);
    }
  }

  @Test
  void aScriptThatFailsIsLoggedOnceAndIsNoOutage() {
    Script broken = Script.of("broken", "return redis.call('NO-SUCH-COMMAND')");
    try (Logs log = new Logs();
        RedisLink link = RedisLink.open(RedisServer.shared().uri() + "?timeout=60s")) {
      for (int i = 0; i < 3; i++) {
        assertThatThrownBy(() -> Threads.await(link.eval(broken, new byte[0][], new byte[0][])))
            .isInstanceOf(DoorbusterException.class);
        assertThat(link.up()).isTrue();
      }
      assertThat(log.containing("Script broken failed")).hasSize(1);
    }
  }

  @Test
  void closingAnswersWhatIsInFlight() {
    try (RedisServer redis = RedisServer.start()) {
      RedisLink link = RedisLink.open(redis.uri() + "?timeout=60s");
      redis.freeze();
      CompletableFuture<byte[]> call = send(link);
      link.close();
      assertThat(call).isCompletedExceptionally();
      assertThatThrownBy(() -> count(link)).hasMessageContaining("has been closed");
    }
  }

  private static void assertBack(RedisLink link, RedisServer redis, Logs log, Outage outage) {
    Await.until("the link to be back", BACK_WITHIN, link::up);
    assertThat(count(link)).isPositive();
    Await.until(() -> log.containing(redis.address()).size() >= 2);
    assertThat(log.containing(redis.address()))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("WARN").contains("is down", outage.reason),
            line -> assertThat(line).startsWith("INFO").endsWith("is back"));
  }

  static long count(RedisLink link) {
    return Long.parseLong(new String(Threads.await(send(link)), UTF_8));
  }

  private static CompletableFuture<byte[]> send(RedisLink link) {
    return link.eval(COUNT, new byte[][] {"doorbuster:{a}:count".getBytes(UTF_8)}, new byte[0][]);
  }
}
