package dev.doorbuster.node;

import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Code;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.RedisServer;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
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
}
