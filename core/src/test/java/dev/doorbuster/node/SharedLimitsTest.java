package dev.doorbuster.node;

import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Policies kept in the ledger. */
@Tag("slow")
class SharedLimitsTest {
  private static final Duration HOUR = Duration.ofHours(1);

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void aPolicyReachesEveryNodeAndOutlivesThem(Ledger ledger) {
    try (Rig rig = new Rig(ledger.fresh(), Rig.patient(RedisServer.shared().uri()))) {
      RateLimits first = rig.node(0).limits();
      Limiter elsewhere = rig.node(1).limits().limiter("login");
      Policy policy =
          Policy.builder("login")
              .rule(Rule.of(Algorithm.TOKEN_BUCKET, 100, HOUR).withBurst(2).named("burst"))
              .rule(Rule.of(Algorithm.SLIDING_LOG, 50, HOUR))
              .whenRedisDown(WhenRedisDown.DENY)
              .build();

      assertThat(first.put(policy)).isTrue();
      assertThat(first.limiter("login").acquire("ann").allowed()).isTrue();
      eventually(() -> assertThat(elsewhere.acquire("ann").allowed()).isTrue());
      assertThat(elsewhere.acquire("ann").allowed()).isFalse();
      assertThat(rig.node(2).limits().list()).containsExactly(policy);

      assertThat(first.put(policy.toBuilder().shadow(true).build())).isFalse();
      eventually(() -> assertThat(elsewhere.acquire("ann").allowed()).isTrue());

      assertThat(first.delete("login")).isTrue();
      assertThat(first.delete("login")).isFalse();
      eventually(() -> fails(Code.NOT_FOUND, () -> elsewhere.acquire("bob")));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void anEditOnAnyNodeKeepsCountsAndAStaleOneIsRefused(Ledger ledger) {
    try (Rig rig = new Rig(ledger.fresh(), Rig.patient(RedisServer.shared().uri()))) {
      RateLimits first = rig.node(0).limits();
      RateLimits second = rig.node(1).limits();
      Rule hourly = Rule.of(Algorithm.FIXED_WINDOW, 1, HOUR);
      Policy one = Policy.of("sms", hourly);
      Policy two =
          Policy.of("sms", Rule.of(Algorithm.FIXED_WINDOW, 9, HOUR.multipliedBy(24)), hourly);
      assertThat(first.replace(null, one)).isTrue();
      first.limiter("sms").acquire("ann");

      fails(Code.ALREADY_EXISTS, () -> second.replace(null, two));
      assertThat(second.replace(one, two)).isTrue();
      assertThat(second.replace(one, two)).isFalse();
      fails(Code.STALE, () -> first.replace(one, one.toBuilder().shadow(true).build()));

      Limiter restarted = rig.node(2).limits().limiter("sms");
      assertThat(restarted.peekEach("ann")).extracting(Decision::remaining).containsExactly(9L, 0L);
      assertThat(rig.node(2).limits().inForce()).isEqualTo(first.list());
    }
  }

  @Test
  void callbacksRunOnTheGivenExecutor() {
    Executor own = task -> new Thread(task, "own").start();
    try (TestDatabase database = Database.SQLITE.fresh();
        Doorbuster node =
            Doorbuster.builder()
                .ledger(database.dataSource())
                .redis(RedisServer.shared().uri() + "?timeout=60s")
                .callbackExecutor(own)
                .build()) {
      node.limits().put(Policy.of("p", Rule.of(Algorithm.FIXED_WINDOW, 1_000_000, HOUR)));
      Limiter limiter = node.limits().limiter("p");
      // An answer that is there before the callback is attached runs it on this thread.
      eventually(
          () -> {
            CompletableFuture<String> thread = new CompletableFuture<>();
            var unused =
                limiter
                    .acquireAsync("k")
                    .thenRun(() -> thread.complete(Thread.currentThread().getName()));
            assertThat(thread.join()).isEqualTo("own");
          });
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void onlyAChangedConfigurationReplacesAnEdit(Ledger ledger) {
    try (Rig rig = new Rig(ledger.fresh())) {
      IntFunction<Policy> login =
          limit -> Policy.of("login", Rule.of(Algorithm.FIXED_WINDOW, limit, HOUR));
      rig.node(0).limits().configure(login.apply(5));
      rig.node(0).limits().put(login.apply(50));
      RateLimits restarted = rig.node(1).limits();

      restarted.configure(login.apply(5));
      assertThat(restarted.inForce()).containsExactly(login.apply(50));
      restarted.configure(login.apply(6));
      assertThat(restarted.list()).containsExactly(login.apply(6));
      restarted.delete("login");
      restarted.configure(login.apply(6));
      assertThat(restarted.list()).containsExactly(login.apply(6));
    }
  }
}
