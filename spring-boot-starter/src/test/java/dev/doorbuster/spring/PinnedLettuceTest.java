package dev.doorbuster.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.ManualPage;
import dev.doorbuster.testkit.RedisCluster;
import dev.doorbuster.testkit.RedisSentinel;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.RedisServer.Flavor;
import dev.doorbuster.testkit.TestDatabase;
import io.lettuce.core.RedisClient;
import io.netty.channel.Channel;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootVersion;

/** The library is compiled against a newer Lettuce and Netty than Boot gives it. */
@Tag("slow")
class PinnedLettuceTest {
  private static final Rule TWO_AN_HOUR = Rule.of(Algorithm.FIXED_WINDOW, 2, Duration.ofHours(1));

  @Test
  void theseTestsRunOnBootsVersions() {
    boolean boot3 = SpringBootVersion.getVersion().startsWith("3.");
    assertThat(jarOf(RedisClient.class)).contains(boot3 ? "lettuce-core-6.6." : "lettuce-core-7.");
    assertThat(jarOf(Channel.class)).contains("netty-transport-" + (boot3 ? "4.1." : "4.2."));
  }

  @Test
  void aUserWithOnlyTheRightsThatTheManualLists() {
    String rights = ManualPage.read("docs/configuration.md").blocks("acl").get(0).strip();
    try (RedisServer redis = RedisServer.start()) {
      redis.command(("ACL SETUSER shop on >p@ss " + rights).split("\\s+", -1));
      worksBeforeAndAfter(
          () -> redis.command("CLIENT", "KILL", "USER", "shop"),
          () -> redis.list("KEYS", "*"),
          "spring.data.redis.host=127.0.0.1",
          "spring.data.redis.port=" + redis.port(),
          "spring.data.redis.username=shop",
          "spring.data.redis.password=p@ss");
    }
  }

  @Test
  void tls() {
    try (RedisServer redis = RedisServer.startWithTls(Flavor.DEFAULT)) {
      worksBeforeAndAfter(
          () -> redis.command("CLIENT", "KILL", "TYPE", "normal"),
          () -> redis.list("KEYS", "*"),
          "doorbuster.redis.uri=" + redis.uri() + "?ca=" + redis.certificate().certificate());
    }
  }

  @Test
  void sentinel() {
    try (RedisSentinel redis = RedisSentinel.start()) {
      String[] parts = redis.uri().split("//|#", -1);
      worksBeforeAndAfter(
          redis::failover,
          () -> redis.primary().list("KEYS", "*"),
          "spring.data.redis.sentinel.nodes=" + parts[1],
          "spring.data.redis.sentinel.master=" + parts[2]);
    }
  }

  @Test
  void cluster() {
    try (RedisCluster redis = RedisCluster.start()) {
      worksBeforeAndAfter(
          redis::failover,
          redis::keys,
          "spring.data.redis.cluster.nodes=" + redis.uri().split("//", -1)[1]);
    }
  }

  private static void worksBeforeAndAfter(
      Runnable fault, Supplier<List<String>> keys, String... properties) {
    try (TestDatabase database = Database.SQLITE.fresh()) {
      Apps.bare()
          .withBean(DataSource.class, database::dataSource)
          .withPropertyValues(properties)
          .run(
              app -> {
                Doorbuster doorbuster = app.getBean(Doorbuster.class);
                Settings settings = Settings.sale().rateLimit(TWO_AN_HOUR).build();
                doorbuster.create("sale", settings, List.of(ItemSpec.of("mug", 1_000_000)));
                doorbuster.limits().put(Policy.of("login", TWO_AN_HOUR));
                Await.until(() -> reachesRedis(doorbuster, keys));
                fault.run();
                Await.until(() -> reachesRedis(doorbuster, keys));
              });
    }
  }

  /** Both would also answer without Redis, so it takes their keys to show that they used it. */
  private static boolean reachesRedis(Doorbuster doorbuster, Supplier<List<String>> keys) {
    String user = UUID.randomUUID().toString();
    Limiter login = doorbuster.limits().limiter("login");
    assertThat(login.acquire(user).allowed()).isTrue();
    assertThat(doorbuster.sale("sale").claim(ClaimRequest.of(user, "mug", "1")))
        .isInstanceOf(Granted.class);
    return keys.get().stream().filter(key -> key.endsWith(user)).count() == 2;
  }

  private static String jarOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().getPath();
  }
}
