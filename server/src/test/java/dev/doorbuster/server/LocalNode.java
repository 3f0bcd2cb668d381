package dev.doorbuster.server;

import static dev.doorbuster.testkit.NodeProcess.ADMIN_TOKEN;
import static dev.doorbuster.testkit.NodeProcess.APP_TOKEN;
import static dev.doorbuster.testkit.NodeProcess.VIEWER_TOKEN;

import dev.doorbuster.internal.engine.Engine;
import dev.doorbuster.server.node.Node;
import dev.doorbuster.server.node.NodeOptions;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A node in this JVM, with a data folder of its own. */
final class LocalNode implements AutoCloseable {
  final Path data = Scratch.folder("local-node");
  final Node node;
  final Client admin;

  LocalNode(String... flags) {
    List<String> all = new ArrayList<>(List.of(flags));
    all.addAll(List.of("--port", "0", "--data", data.toString(), "--admin-token", ADMIN_TOKEN));
    all.addAll(List.of("--app-token", APP_TOKEN, "--viewer-token", VIEWER_TOKEN));
    node = Node.start(NodeOptions.parse(all.toArray(String[]::new)));
    admin = new Client(node.url(), ADMIN_TOKEN);
  }

  Instant now() {
    return ((Engine) node.doorbuster()).testClock().now();
  }

  /** Puts the node's clock forward, and has what falls due done. */
  void advance(Duration time) {
    ((Engine) node.doorbuster()).testClock().advance(time);
  }

  /** The time-out is the longest, so that a busy machine is not taken for an outage. */
  static String patient(RedisServer redis) {
    return redis.uri() + "?timeout=60s";
  }

  @Override
  public void close() {
    node.close();
  }
}
