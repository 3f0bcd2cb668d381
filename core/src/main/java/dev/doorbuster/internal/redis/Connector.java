package dev.doorbuster.internal.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.internal.redis.RedisAddress.Host;
import dev.doorbuster.internal.redis.RedisAddress.Topology;
import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Opens connections that never reconnect. Lettuce's own reconnect sends unanswered commands again,
 * which would run a script twice, so {@link RedisLink} replaces a broken connection itself.
 */
final class Connector implements AutoCloseable {
  /** One connection; to a Cluster, one per master behind it. */
  record Connection(
      StatefulConnection<byte[], byte[]> channel,
      RedisScriptingAsyncCommands<byte[], byte[]> commands) {}

  private static final Duration CONNECT_TIMEOUT_MIN = Duration.ofMillis(1500);
  private static final Duration TOPOLOGY_PERIOD = Duration.ofSeconds(10);
  private static final int COMMANDS_WAITING_MAX = 16_384;

  private final RedisAddress address;
  private final Duration connectTimeout;
  private final ClientResources resources;
  private final AbstractRedisClient client;

  Connector(RedisAddress address) {
    this.address = address;
    this.connectTimeout =
        address.timeout().compareTo(CONNECT_TIMEOUT_MIN) > 0
            ? address.timeout()
            : CONNECT_TIMEOUT_MIN;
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
    RedisURI uri =
        address.topology() == Topology.SENTINEL ? sentinelUri() : dataUri(address.hosts().get(0));
    RedisClient plain = RedisClient.create(resources, uri);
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
    var cluster =
        RedisClusterClient.create(resources, address.hosts().stream().map(this::dataUri).toList());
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
            SocketOptions.builder().connectTimeout(connectTimeout).keepAlive(true).build())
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

  private RedisURI dataUri(Host host) {
    return finish(at(host).withDatabase(address.database()), address.user(), address.password());
  }

  private RedisURI sentinelUri() {
    RedisURI.Builder uri =
        RedisURI.builder()
            .withSentinelMasterId(Objects.requireNonNull(address.master()))
            .withDatabase(address.database());
    for (Host host : address.hosts()) {
      uri.withSentinel(
          finish(
              at(host),
              address.options().get("sentinelUser"),
              address.options().get("sentinelPassword")));
    }
    return finish(uri, address.user(), address.password());
  }

  private static RedisURI.Builder at(Host host) {
    return RedisURI.builder().withHost(host.name()).withPort(host.port());
  }

  private RedisURI finish(RedisURI.Builder uri, @Nullable String user, @Nullable String password) {
    char[] secret = password == null ? new char[0] : password.toCharArray();
    if (user != null) {
      uri.withAuthentication(user, secret);
    } else if (password != null) {
      uri.withPassword(secret);
    }
    return uri.withSsl(address.tls()).withTimeout(connectTimeout).build();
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
