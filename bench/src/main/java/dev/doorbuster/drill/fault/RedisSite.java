package dev.doorbuster.drill.fault;

import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.RedisCluster;
import dev.doorbuster.testkit.RedisSentinel;
import dev.doorbuster.testkit.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Redis in one topology, with the faults that only this topology can have. */
record RedisSite(
    String uri, Supplier<List<RedisServer>> primaries, List<Fault> faults, Runnable stop) {

  static RedisSite start(Topology topology, Spells spells) {
    return switch (topology) {
      case STANDALONE -> standalone(spells);
      case SENTINEL -> sentinel(spells);
      case CLUSTER -> cluster(spells);
    };
  }

  private static RedisSite standalone(Spells spells) {
    RedisServer redis = RedisServer.start();
    FaultProxy proxy = FaultProxy.start();
    List<Fault> faults =
        List.of(
            new Fault("Redis: kill -9", () -> spells.lasting(redis::kill, redis::restart)),
            new Fault(
                "Redis: replies dropped", () -> spells.lasting(proxy::dropReplies, proxy::heal)));
    return new RedisSite(
        redis.uriThrough(proxy),
        () -> List.of(redis),
        faults,
        () -> {
          proxy.close();
          redis.close();
        });
  }

  private static RedisSite sentinel(Spells spells) {
    RedisSentinel sentinel = RedisSentinel.start();
    Fault failover =
        new Fault(
            "Sentinel: failover to a stale replica",
            () -> sentinel.failoverToStaleReplica(spells::pass));
    return new RedisSite(
        sentinel.uri(), () -> List.of(sentinel.primary()), List.of(failover), sentinel::close);
  }

  private static RedisSite cluster(Spells spells) {
    RedisCluster cluster = RedisCluster.start();
    List<Fault> faults =
        List.of(
            new Fault(
                "Cluster: failover to stale replicas",
                () -> cluster.failoverToStaleReplica(spells::pass)),
            new Fault(
                "Cluster: slot migration",
                () -> cluster.migrateSlot(busyKey(cluster), spells::pass)));
    return new RedisSite(cluster.uri(), cluster::primaries, faults, cluster::close);
  }

  private static String busyKey(RedisCluster cluster) {
    List<String> keys = new ArrayList<>();
    Await.until("the gate to write a key", () -> keys.addAll(cluster.keys()));
    return keys.get(0);
  }
}
