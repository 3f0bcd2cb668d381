package dev.doorbuster.bench.peer;

import dev.doorbuster.bench.stage.Resources;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.io.IOException;

/** Stock kept in Redis, and one Lua call for each request, pipelined on one connection. */
public final class StockScript implements AutoCloseable {
  public static final long WON = 0;
  public static final long SOLD_OUT = 1;

  private static final int COMMANDS_PER_WRITE_MAX = 128;

  private final ClientResources resources;
  private final RedisClient client;
  private final StatefulRedisConnection<String, String> connection;
  private final String sha;
  private final String giveBackSha;

  public StockScript(String uri) throws IOException {
    // Lettuce would otherwise make a system call, and set a timer, for each command.
    NettyCustomizer sharedWrites =
        new NettyCustomizer() {
          @Override
          public void afterChannelInitialized(Channel channel) {
            channel
                .pipeline()
                .addFirst(new FlushConsolidationHandler(COMMANDS_PER_WRITE_MAX, true));
          }
        };
    resources = ClientResources.builder().nettyCustomizer(sharedWrites).build();
    client = RedisClient.create(resources, uri);
    client.setOptions(ClientOptions.builder().timeoutOptions(TimeoutOptions.create()).build());
    connection = client.connect();
    sha = connection.sync().scriptLoad(Resources.text(StockScript.class, "recipe.lua"));
    giveBackSha = connection.sync().scriptLoad(Resources.text(StockScript.class, "give-back.lua"));
  }

  /** Puts an item on sale. */
  public Item open(int item, long stock) {
    Item opened = new Item(item);
    connection.sync().set(opened.stockKey, Long.toString(stock));
    return opened;
  }

  @Override
  public void close() {
    client.shutdown();
    var unused = resources.shutdown();
  }

  /** One item's keys. */
  public final class Item {
    private final String stockKey;
    private final String buyersKey;

    private Item(int item) {
      stockKey = "stock:" + item;
      buyersKey = "buyers:" + item;
    }

    /** Asks for a unit, and answers with one of the script's codes. */
    public RedisFuture<Long> take(String user, String key) {
      String[] keys = {stockKey, buyersKey, "rate:" + user};
      return connection.async().evalsha(sha, ScriptOutputType.INTEGER, keys, user, key);
    }

    /** Puts a user's unit back, and answers 1 if there was one. */
    public RedisFuture<Long> giveBack(String user) {
      String[] keys = {stockKey, buyersKey};
      return connection.async().evalsha(giveBackSha, ScriptOutputType.INTEGER, keys, user);
    }

    public long left() {
      return Long.parseLong(connection.sync().get(stockKey));
    }
  }
}
