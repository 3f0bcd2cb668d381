package dev.doorbuster.testkit;

import dev.doorbuster.testkit.RedisServer.Flavor;
import java.time.Duration;
import java.util.List;

/**
 * A primary, a replica and two Sentinels. The Sentinels fail over only when told to, so that a busy
 * machine causes no failover that a test did not ask for.
 */
public final class RedisSentinel implements AutoCloseable {
  private static final String NAME = "doorbuster";

  private final List<RedisServer> sentinels;
  private volatile RedisServer primary;
  private volatile RedisServer replica;

  private RedisSentinel(Flavor flavor) {
    primary = RedisServer.start(flavor);
    replica = RedisServer.start(flavor);
    follow();
    sentinels = List.of(startSentinel(flavor), startSentinel(flavor));
  }

  public static RedisSentinel start() {
    return start(Flavor.DEFAULT);
  }

  public static RedisSentinel start(Flavor flavor) {
    return new RedisSentinel(flavor);
  }

  public String uri() {
    List<String> addresses = sentinels.stream().map(RedisServer::address).toList();
    return "redis-sentinel://" + String.join(",", addresses) + "#" + NAME;
  }

  public RedisServer primary() {
    return primary;
  }

  public RedisServer replica() {
    return replica;
  }

  /** Kills the primary, has the replica promoted, and brings the old primary back as a replica. */
  public void failover() {
    RedisServer old = primary;
    RedisServer promoted = replica;
    sentinels.forEach(this::awaitAcquaintance);
    old.kill();
    Await.until("the failover to begin", () -> beginFailover(promoted));
    for (RedisServer sentinel : sentinels) {
      Await.until(
          "the Sentinels to name the new primary",
          () ->
              sentinel
                  .list("SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME)
                  .contains("" + promoted.port()));
    }
    primary = promoted;
    replica = old;
    promoted.allowReplicating();
    old.resetConfiguration();
    old.restart();
    follow();
  }

  /** Fails over to a replica that has missed the last half second of writes. */
  public void failoverToStaleReplica() {
    failoverToStaleReplica(() -> Await.pause(Duration.ofMillis(500)));
  }

  /** Fails over to a replica that has missed all that was written during {@code lostWrites}. */
  public void failoverToStaleReplica(Runnable lostWrites) {
    replica.stopReplicating();
    lostWrites.run();
    failover();
  }

  @Override
  public void close() {
    sentinels.forEach(RedisServer::close);
    primary.close();
    replica.close();
  }

  /**
   * A Sentinel learns of the replica from the primary alone, and of a failover through the replica.
   */
  private void awaitAcquaintance(RedisServer sentinel) {
    Await.until(
        "a Sentinel to know the replica and the other Sentinel",
        () ->
            sentinel
                    .list("SENTINEL", "REPLICAS", NAME)
                    .containsAll(List.of(replica.address(), "slave"))
                && sentinel.list("SENTINEL", "SENTINELS", NAME).contains("sentinel"));
  }

  private boolean beginFailover(RedisServer promoted) {
    return promoted.isPrimary()
        || sentinels.get(0).command("SENTINEL", "FAILOVER", NAME).equals("OK");
  }

  private void follow() {
    replica.command("REPLICAOF", Ports.HOST, "" + primary.port());
    Await.until("the replica to catch up", () -> replica.follows(primary));
  }

  private RedisServer startSentinel(Flavor flavor) {
    RedisServer sentinel = RedisServer.start(flavor, "--sentinel");
    String quorumNeverMet = "3";
    sentinel.command("SENTINEL", "MONITOR", NAME, Ports.HOST, "" + primary.port(), quorumNeverMet);
    return sentinel;
  }
}
