package dev.doorbuster.internal.redis;

import static dev.doorbuster.internal.redis.RedisLinkTest.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.RedisServer.Flavor;
import dev.doorbuster.testkit.TestCertificate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Passwords, users and TLS, alone and with Sentinels or a Cluster. */
@Tag("slow")
class LoginTest {
  private static final String PATIENT = "?timeout=20s";

  @ParameterizedTest
  @EnumSource
  void aPassword(Flavor flavor) {
    try (RedisServer redis = RedisServer.startWithPassword(flavor, "p@ss:w/o+r#d%密")) {
      assertWorks(redis.uri() + "/2" + PATIENT);
      assertThat(redis.command("INFO", "keyspace")).contains("db2:").doesNotContain("db0:");
      assertRejected("redis://:hunter2@" + redis.address() + PATIENT);
      assertRejected("redis://" + redis.address() + PATIENT);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aUser(Flavor flavor) {
    try (RedisServer redis = RedisServer.startWithUser(flavor, "shop", "secret")) {
      assertWorks(redis.uri() + PATIENT);
      assertRejected("redis://shop:hunter2@" + redis.address() + PATIENT);
    }
  }

  /** The driver loses the reason for a few rejections in a hundred. */
  @Test
  void aWrongPasswordStopsEveryStart() {
    try (RedisServer redis = RedisServer.startWithUser(Flavor.DEFAULT, "shop", "secret")) {
      for (int i = 0; i < 200; i++) {
        assertRejected("redis://shop:hunter2@" + redis.address() + PATIENT);
      }
    }
  }

  @Test
  void aUserWhoMayNotRunScriptsIsToldSo() {
    try (RedisServer redis =
            RedisServer.startWithUser(Flavor.DEFAULT, "shop", "pw", "~*", "+@all", "-@scripting");
        RedisLink link = RedisLink.open(redis.uri() + PATIENT)) {
      assertThat(link.up()).isFalse();
      assertThatThrownBy(() -> count(link)).hasMessageContainingAll("NOPERM", "evalsha");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "REDIS_8"})
  void tls(Flavor flavor) {
    try (RedisServer redis = RedisServer.startWithTls(flavor)) {
      TestCertificate pem = redis.certificate();
      String trusting = redis.uri() + PATIENT + "&ca=" + pem.certificate();
      assertWorks(trusting);
      try (RedisLink stranger = RedisLink.open(redis.uri() + PATIENT)) {
        assertThatThrownBy(() -> count(stranger)).hasMessageContaining("certification path");
      }

      redis.command("CONFIG", "SET", "tls-ca-cert-file", "" + pem.certificate());
      redis.command("CONFIG", "SET", "tls-auth-clients", "yes");
      assertWorks(trusting + "&cert=" + pem.certificate() + "&key=" + pem.key());
      try (RedisLink anonymous = RedisLink.open(trusting)) {
        assertThat(anonymous.up()).isFalse();
      }
    }
  }

  @Test
  void sentinelsWithTheirOwnPasswordOfWhichOneIsDownAndOneFrozen() {
    try (RedisServer primary = RedisServer.startWithPassword(Flavor.VALKEY, "data");
        RedisServer down = sentinelOf(primary);
        RedisServer frozen = sentinelOf(primary);
        RedisServer good = sentinelOf(primary)) {
      down.kill();
      frozen.freeze();
      String uri = "redis-sentinel://:data@%s?timeout=2s&sentinelPassword=%s#main";
      String all = String.join(",", down.address(), frozen.address(), good.address());
      try (RedisLink link = RedisLink.open(uri.formatted(all, "watch"))) {
        Await.until(link::up);
        assertThat(count(link)).isEqualTo(1);
      }
      assertRejected(uri.formatted(good.address(), "hunter2"));
    }
  }

  @Test
  void aClusterWithAPassword() {
    try (RedisServer node = RedisServer.start(Flavor.VALKEY, "--cluster-enabled", "yes")) {
      node.command("CLUSTER", "ADDSLOTSRANGE", "0", "16383");
      Await.until(() -> node.command("CLUSTER", "INFO").contains("state:ok"));
      node.command("CONFIG", "SET", "requirepass", "secret");
      assertWorks("redis-cluster://:secret@" + node.address() + PATIENT);
      assertRejected("redis-cluster://:hunter2@" + node.address() + PATIENT);
    }
  }

  private static RedisServer sentinelOf(RedisServer primary) {
    RedisServer sentinel = RedisServer.start(Flavor.VALKEY, "--sentinel");
    sentinel.command("SENTINEL", "MONITOR", "main", "127.0.0.1", "" + primary.port(), "9");
    sentinel.command("SENTINEL", "SET", "main", "auth-pass", "data");
    sentinel.command("ACL", "SETUSER", "default", ">watch");
    return sentinel;
  }

  private static void assertWorks(String uri) {
    try (RedisLink link = RedisLink.open(uri)) {
      assertThat(count(link)).isPositive();
    }
  }

  private static void assertRejected(String uri) {
    assertThatThrownBy(() -> RedisLink.open(uri).close())
        .isInstanceOf(DoorbusterException.class)
        .hasMessageContaining("rejected the user or password")
        .hasMessageNotContaining("closed")
        .hasMessageNotContaining("hunter2");
  }
}
