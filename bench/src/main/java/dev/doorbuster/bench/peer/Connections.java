package dev.doorbuster.bench.peer;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.util.List;
import java.util.stream.Stream;

/** Lettuce connections for a peer, set for throughput. */
public final class Connections implements AutoCloseable {
  private final ClientResources resources;
  private final RedisClient client;
  private final List<StatefulRedisConnection<byte[], byte[]>> all;

  /** With {@code joinedWrites}, commands that are ready together share one system call. */
  public Connections(String uri, int count, boolean joinedWrites) {
    NettyCustomizer customizer =
        new NettyCustomizer() {
          @Override
          public void afterChannelInitialized(Channel channel) {
            if (joinedWrites) {
              channel.pipeline().addFirst(new FlushConsolidationHandler(256, true));
            }
          }
        };
    resources = ClientResources.builder().nettyCustomizer(customizer).build();
    client = RedisClient.create(resources, uri);
    client.setOptions(
        ClientOptions.builder()
            .autoReconnect(false)
            .timeoutOptions(TimeoutOptions.builder().timeoutCommands(false).build())
            .build());
    all = Stream.generate(() -> client.connect(ByteArrayCodec.INSTANCE)).limit(count).toList();
  }

  StatefulRedisConnection<byte[], byte[]> of(int key) {
    return all.get(key % all.size());
  }

  @Override
  public void close() {
    client.shutdown();
    resources.shutdown().awaitUninterruptibly();
  }
}
