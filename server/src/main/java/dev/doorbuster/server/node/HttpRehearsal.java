package dev.doorbuster.server.node;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.rehearsal.Rounds;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Plays the rehearsal over HTTP, on a throwaway node. That node has its own SQLite file, port,
 * tokens and metrics, a stand-in for Redis, and no webhook.
 */
final class HttpRehearsal {
  private HttpRehearsal() {}

  /** Rehearses for about so long, or until interrupted, and returns how many answers it got. */
  static long run(Path folder, Duration length, boolean withRedis) throws IOException {
    long endNanos = System.nanoTime() + length.toNanos();

    try (RehearsalRedis redis = withRedis ? new RehearsalRedis() : null;
        Node node = Node.start(options(folder, redis))) {
      int port = URI.create(node.url()).getPort();
      String token = requireNonNull(node.tokens()).app();
      return new Rounds(node.doorbuster(), endNanos).play(() -> new RehearsalCrowd(port, token));
    }
  }

  private static NodeOptions options(Path folder, @Nullable RehearsalRedis redis) {
    String host = InetAddress.getLoopbackAddress().getHostAddress();
    NodeOptions options =
        NodeOptions.parse("--host", host, "--port", "0", "--data", folder.toString());
    options.engine.redis = redis == null ? null : redis.uri();
    return options;
  }
}
