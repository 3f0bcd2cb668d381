package dev.doorbuster.testkit;

import dev.doorbuster.testkit.RedisServer.Flavor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Cluster of three primaries with a replica each, which fails over only when told to. */
public final class RedisCluster implements AutoCloseable {
  private static final int SHARDS = 3;
  private static final int SLOTS = 16_384;
  private static final String[] SETTINGS = {
    "--cluster-enabled", "yes",
    "--cluster-node-timeout", "3000",
    "--cluster-replica-no-failover", "yes",
    "--cluster-allow-replica-migration", "no"
  };

  private final List<RedisServer> primaries = new ArrayList<>();
  private final List<RedisServer> replicas = new ArrayList<>();
  private final int[] shardOfSlot = new int[SLOTS];

  private RedisCluster(Flavor flavor) {
    for (int shard = 0; shard < SHARDS; shard++) {
      primaries.add(RedisServer.start(flavor, SETTINGS));
      replicas.add(RedisServer.start(flavor, SETTINGS));
      assignSlots(shard);
    }
    List<RedisServer> nodes = nodes();
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).command("CLUSTER", "SET-CONFIG-EPOCH", "" + (i + 1));
      for (RedisServer earlier : nodes.subList(0, i)) {
        nodes.get(i).command("CLUSTER", "MEET", Ports.HOST, "" + earlier.port());
      }
    }
    for (int shard = 0; shard < SHARDS; shard++) {
      RedisServer replica = replicas.get(shard);
      String id = id(primaries.get(shard));
      Await.until("nodes to meet", () -> replica.command("CLUSTER", "REPLICATE", id).equals("OK"));
    }
    awaitHealthy();
  }

  public static RedisCluster start() {
    return start(Flavor.DEFAULT);
  }

  public static RedisCluster start(Flavor flavor) {
    return new RedisCluster(flavor);
  }

  public String uri() {
    return "redis-cluster://"
        + String.join(",", nodes().stream().map(RedisServer::address).toList());
  }

  public List<RedisServer> primaries() {
    return List.copyOf(primaries);
  }

  public RedisServer primaryOf(String key) {
    return primaries.get(shardOfSlot[slot(key)]);
  }

  /** Returns the keys of all primaries. */
  public List<String> keys() {
    return primaries.stream().flatMap(node -> node.list("KEYS", "*").stream()).toList();
  }

  /** Kills every primary, promotes its replica, and brings it back as a replica. */
  public void failover() {
    IntStream.range(0, SHARDS).forEach(this::replacePrimary);
    awaitHealthy();
  }

  /** Fails over the one shard that holds the key. */
  public void failover(String key) {
    replacePrimary(shardOfSlot[slot(key)]);
    awaitHealthy();
  }

  /** Fails over to replicas that have missed the last half second of writes. */
  public void failoverToStaleReplica() {
    failoverToStaleReplica(() -> Await.pause(Duration.ofMillis(500)));
  }

  /** Fails over to replicas that have missed all that was written during {@code lostWrites}. */
  public void failoverToStaleReplica(Runnable lostWrites) {
    replicas.forEach(RedisServer::stopReplicating);
    lostWrites.run();
    failover();
  }

  /** Moves the key's slot to the next shard. */
  public void migrateSlot(String key) {
    migrateSlot(key, () -> {});
  }

  /** Moves the key's slot, and runs {@code midway} when just one of its keys has moved. */
  public void migrateSlot(String key, Runnable midway) {
    int slot = slot(key);
    int nextShard = (shardOfSlot[slot] + 1) % SHARDS;
    RedisServer source = primaryOf(key);
    RedisServer target = primaries.get(nextShard);
    setSlot(target, slot, "IMPORTING", source);
    setSlot(source, slot, "MIGRATING", target);
    moveKeys(source, target, slot, 1);
    midway.run();
    Await.until("the slot to empty", () -> moveKeys(source, target, slot, 1_000) == 0);
    setSlot(target, slot, "NODE", target);
    primaries.forEach(node -> setSlot(node, slot, "NODE", target));
    shardOfSlot[slot] = nextShard;
    awaitHealthy();
  }

  @Override
  public void close() {
    nodes().forEach(RedisServer::close);
  }

  private void assignSlots(int shard) {
    List<String> command = new ArrayList<>(List.of("CLUSTER", "ADDSLOTS"));
    for (int slot = shard * SLOTS / SHARDS; slot < (shard + 1) * SLOTS / SHARDS; slot++) {
      shardOfSlot[slot] = shard;
      command.add("" + slot);
    }
    primaries.get(shard).command(command.toArray(String[]::new));
  }

  private void replacePrimary(int shard) {
    RedisServer old = primaries.get(shard);
    RedisServer promoted = replicas.get(shard);
    old.kill();
    promoted.command("CLUSTER", "FAILOVER", "TAKEOVER");
    promoted.allowReplicating();
    primaries.set(shard, promoted);
    replicas.set(shard, old);
    old.restart();
    Await.until("the old primary to step down", () -> !old.isPrimary());
  }

  private static int moveKeys(RedisServer source, RedisServer target, int slot, int keysMax) {
    List<String> keys = source.list("CLUSTER", "GETKEYSINSLOT", "" + slot, "" + keysMax);
    if (!keys.isEmpty()) {
      List<String> command = new ArrayList<>(List.of("MIGRATE", Ports.HOST, "" + target.port()));
      command.addAll(List.of("", "0", "10000", "REPLACE", "KEYS"));
      command.addAll(keys);
      source.command(command.toArray(String[]::new));
    }
    return keys.size();
  }

  /** Tries until the node has heard, by gossip, that the other one is a primary. */
  private static void setSlot(RedisServer node, int slot, String state, RedisServer other) {
    Await.until(
        "slot " + slot + " to be set to " + state,
        () -> node.command("CLUSTER", "SETSLOT", "" + slot, state, id(other)).equals("OK"));
  }

  private void awaitHealthy() {
    for (int shard = 0; shard < SHARDS; shard++) {
      RedisServer primary = primaries.get(shard);
      RedisServer replica = replicas.get(shard);
      Await.until("a replica to catch up", () -> replica.follows(primary));
    }
    for (RedisServer node : nodes()) {
      Await.until(
          "the Cluster to be up",
          () -> node.command("CLUSTER", "INFO").contains("cluster_state:ok"));
    }
  }

  private List<RedisServer> nodes() {
    return Stream.concat(primaries.stream(), replicas.stream()).toList();
  }

  private int slot(String key) {
    return Integer.parseInt(primaries.get(0).command("CLUSTER", "KEYSLOT", key));
  }

  private static String id(RedisServer node) {
    return node.command("CLUSTER", "MYID");
  }
}
