package dev.doorbuster.internal.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.internal.redis.RedisAddress.Topology;
import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.api.async.RedisScriptingAsyncCommands;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultClientResources;
import java.io.File;
import java.time.Duration;

/**
 * Opens connections that never reconnect. Lettuce's own reconnect sends unanswered commands again,
 * which would run a script twice, so {@link RedisLink} replaces a broken connection itself.
 */
final class Connector implements AutoCloseable {
  /** One connection; to a Cluster, one per master behind it. */
  record Connection(
      StatefulConnection<byte[], byte[]> channel,
      RedisScriptingAsyncCommands<byte[], byte[]> commands) {}

  private static final Duration TOPOLOGY_PERIOD = Duration.ofSeconds(10);
  private static final int COMMANDS_WAITING_MAX = 16_384;

  private final RedisAddress address;

  private final ClientResources resources;
  private final AbstractRedisClient client;

  Connector(RedisAddress address) {
    this.address = address;
    this.resources =
        DefaultClientResources.builder().ioThreadPoolSize(2).computationThreadPoolSize(2).build();
    this.client = address.topology() == Topology.CLUSTER ? clusterClient() : plainClient();
  }

  /**
   * Blocks until connected. Sentinels are asked for the master, and a Cluster for its slots, anew.
   */
  Connection connect() {
    if (client instanceof RedisClusterClient cluster) {
      return connectToMasters(cluster);
    }
    var channel = ((RedisClient) client).connect(ByteArrayCodec.INSTANCE);
    return new Connection(channel, channel.async());
  }

  private static Connection connectToMasters(RedisClusterClient cluster) {
    cluster.refreshPartitions();
    var channel = cluster.connect(ByteArrayCodec.INSTANCE);
    try {
      // Left to itself, Lettuce connects to each master within the time-out of a call.
      for (RedisClusterNode node : channel.getPartitions()) {
        if (node.is(RedisClusterNode.NodeFlag.UPSTREAM) && !node.hasNoSlots()) {
          channel.getConnection(node.getUri().getHost(), node.getUri().getPort());
        }
      }
      return new Connection(channel, channel.async());
    } catch (RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private RedisClient plainClient() {

    RedisClient plain = RedisClient.create(resources, address.uris().get(0));
    plain.setOptions(options());
    return plain;
  }

  @SuppressWarnings("deprecation") // Adaptive refresh is the default only from Lettuce 7 on.
  private RedisClusterClient clusterClient() {
    var refresh =
        ClusterTopologyRefreshOptions.builder()
            .enablePeriodicRefresh(TOPOLOGY_PERIOD)
            .enableAllAdaptiveRefreshTriggers()
            .adaptiveRefreshTriggersTimeout(Duration.ofSeconds(1))
            .build();
    var cluster = RedisClusterClient.create(resources, address.uris());
    cluster.setOptions(
        ClusterClientOptions.builder(options())
            .topologyRefreshOptions(refresh)
            .validateClusterNodeMembership(false)
            .build());
    return cluster;
  }

  private ClientOptions options() {
    return ClientOptions.builder()
        .autoReconnect(false)
        .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
        .requestQueueSize(COMMANDS_WAITING_MAX)
        .protocolVersion(ProtocolVersion.RESP2)
        .socketOptions(
            SocketOptions.builder()
                .connectTimeout(address.uris().get(0).getTimeout())
                .keepAlive(true)
                .build())
        // Calls are timed by Deadlines, which can tell a pause of this JVM from one of Redis.
        .timeoutOptions(TimeoutOptions.builder().timeoutCommands(false).build())
        .sslOptions(sslOptions())
        .build();
  }

  private SslOptions sslOptions() {
    SslOptions.Builder ssl = SslOptions.builder().jdkSslProvider();
    File ca = address.file("ca");
    File cert = address.file("cert");
    if (ca != null) {
      ssl.trustManager(ca);
    }
    if (cert != null) {
      ssl.keyManager(cert, address.file("key"), null);
    }
    return ssl.build();
  }

  @Override
  public void close() {
    try {
      client.shutdown(0, 2000, MILLISECONDS);
    } finally {
      resources.shutdown(0, 2000, MILLISECONDS).awaitUninterruptibly(2000);
    }
  }
}
