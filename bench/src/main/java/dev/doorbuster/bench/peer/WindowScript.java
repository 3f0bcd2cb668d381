package dev.doorbuster.bench.peer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lettuce.core.ScriptOutputType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** The usual fixed window: one short script for each call, pipelined. */
public final class WindowScript implements Throttle<Long> {
  private static final String SOURCE =
      """
      local count = redis.call('INCR', KEYS[1])
      if count == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
      return count""";

  private final Connections connections;
  private final List<byte[][]> keys;
  private final long limit;
  private final byte[][] args;
  private final String digest;

  public WindowScript(Connections connections, List<String> keys, long limit, Duration window) {
    this.connections = connections;
    this.keys = keys.stream().map(key -> new byte[][] {key.getBytes(US_ASCII)}).toList();
    this.limit = limit;
    this.args = new byte[][] {Long.toString(window.toMillis()).getBytes(US_ASCII)};
    this.digest = connections.of(0).sync().scriptLoad(SOURCE);
  }

  @Override
  public CompletionStage<Long> acquire(int key) {
    return connections
        .of(key)
        .async()
        .evalsha(digest, ScriptOutputType.INTEGER, keys.get(key), args);
  }

  @Override
  public boolean allowed(Long count) {
    return count <= limit;
  }

  @Override
  public long remaining(int key) {
    byte[] count = connections.of(key).sync().get(keys.get(key)[0]);
    return limit - (count == null ? 0 : Long.parseLong(new String(count, US_ASCII)));
  }
}
