package dev.doorbuster.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.testkit.RedisServer.Flavor;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class RedisServerTest {
  @ParameterizedTest
  @EnumSource
  void aRestartKeepsThePortAndLosesTheData(Flavor flavor) {
    try (RedisServer redis = RedisServer.startWithUser(flavor, "shop", "p@ss")) {
      assertThat(redis.uri()).isEqualTo("redis://shop:p%40ss@127.0.0.1:" + redis.port());
      redis.command("SET", "k", "鲍勃");
      assertThat(redis.command("GET", "k")).isEqualTo("鲍勃");
      redis.kill();
      assertThatThrownBy(() -> redis.command("PING")).isInstanceOf(UncheckedIOException.class);
      redis.restart();
      assertThat(redis.command("GET", "k")).isEmpty();
    }
  }

  @Test
  void tlsHasAPortOfItsOwn() {
    try (RedisServer redis = RedisServer.startWithTls(Flavor.DEFAULT)) {
      String tlsPort = redis.list("CONFIG", "GET", "tls-port").get(1);
      assertThat(redis.uri()).isEqualTo("rediss://127.0.0.1:" + tlsPort);
    }
  }

  @Test
  void aStaleReplicaIsPromotedWithoutTheLatestWrites() {
    try (RedisSentinel redis = RedisSentinel.start()) {
      redis.primary().command("SET", "stock", "1");
      Await.until(() -> redis.replica().command("GET", "stock").equals("1"));
      redis.failoverToStaleReplica(() -> redis.primary().command("DECR", "stock"));
      assertThat(redis.primary().command("GET", "stock")).isEqualTo("1");
    }
  }

  @Test
  void aClusterMigratesASlotAndFailsOver() {
    try (RedisCluster redis = RedisCluster.start()) {
      RedisServer first = redis.primaryOf("{a}");
      first.command("MSET", "{a}1", "x", "{a}2", "y");
      redis.migrateSlot(
          "{a}",
          () ->
              assertThatThrownBy(() -> first.command("MGET", "{a}1", "{a}2"))
                  .hasMessageMatching("(TRYAGAIN|ASK).*"));
      RedisServer second = redis.primaryOf("{a}");
      assertThat(second.list("MGET", "{a}1", "{a}2")).containsExactly("x", "y");

      redis.failover();
      assertThat(redis.primaryOf("{a}")).isNotIn(first, second);
      assertThat(redis.primaryOf("{a}").command("SET", "{a}3", "z")).isEqualTo("OK");
    }
  }

  @Test
  void aJvmThatDiesLeavesNothingBehind() {
    Programs.find("redis");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classpath = System.getProperty("java.class.path");
    List<String> printed =
        Programs.run(List.of(java, "-cp", classpath, Halting.class.getName())).lines().toList();
    long pid = Long.parseLong(printed.get(printed.size() - 2));
    Path folder = Path.of(printed.get(printed.size() - 1));

    Await.until(() -> ProcessHandle.of(pid).flatMap(p -> p.info().command()).isEmpty());
    Await.until(() -> Files.notExists(folder.getParent()));
  }

  static final class Halting {
    public static void main(String[] args) {
      RedisServer redis = RedisServer.start();
      redis.freeze();
      System.out.println(redis.pid() + "\n" + redis.folder);
      Runtime.getRuntime().halt(0);
    }
  }
}
