package dev.doorbuster.fault;

import static dev.doorbuster.rig.Answers.granted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.Status;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Logs;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.RedisServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RefusedScriptsTest {
  @Test
  void aRedisThatPassesOnlyTheProbeCountsAsDown() {
    try (Logs logs = new Logs();
        RedisServer redis = RedisServer.start();
        Rig rig = new Rig(Ledger.SQLITE.fresh(), Rig.patient(redis.uri()))) {
      redis.command("ACL", "SETUSER", "default", "-mget");
      SimpleMeterRegistry meters = new SimpleMeterRegistry();
      Doorbuster node = rig.start(rig.builder().meterRegistry(meters));
      Rule rate = Rule.of(Algorithm.TOKEN_BUCKET, 5, Duration.ofMinutes(1));
      rig.sale("sale", Settings.sale().rateLimit(rate), 1_000_000);
      Sale sale = node.sale("sale");
      assertThat(node.status().redis()).isEqualTo(Status.Redis.UP);

      Await.until(() -> redisAfterAClaim(node, sale) == Status.Redis.DOWN);
      assertThat(meters.get("doorbuster.degraded").gauge().value()).isOne();
      assertThat(logs.containing("failed in Redis")).hasSize(1);

      redis.command("ACL", "SETUSER", "default", "+mget");
      Await.until(() -> redisAfterAClaim(node, sale) == Status.Redis.UP);
    }
  }

  private static Status.Redis redisAfterAClaim(Doorbuster node, Sale sale) {
    granted(sale.claim(ClaimRequest.of(UUID.randomUUID().toString(), "phone", "k")));
    return node.status().redis();
  }
}
