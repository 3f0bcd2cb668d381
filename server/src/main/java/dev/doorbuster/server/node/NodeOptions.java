package dev.doorbuster.server.node;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.internal.heap.HeapShare;
import dev.doorbuster.internal.json.Values;
import dev.doorbuster.server.http.AccessLog;
import dev.doorbuster.server.http.Listener;
import dev.doorbuster.server.http.Proxies;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of a node. */
public final class NodeOptions {
  private static final int DEFAULT_PORT = 8080;

  /** An open connection with a request under way, and a wide margin. */
  private static final long HEAP_BYTES_PER_CONNECTION = 32 << 10;

  private static final int DEFAULT_CONNECTIONS_MAX = 50_000;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "The address to listen on (default: 127.0.0.1).")
  String host = "127.0.0.1";

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port, or 0 for a free one (default: 8080).")
  @Nullable Integer port;

  @Option(
      names = "--room-port",
      paramLabel = "PORT",
      description = "The public port for waiting rooms, or 0 for a free one (default: none).")
  @Nullable Integer roomPort;

  @Option(
      names = "--room-host",
      paramLabel = "HOST",
      description = "The address of that port (default: that of --host).")
  @Nullable String roomHost;

  @Option(
      names = "--room-joins-per-minute",
      paramLabel = "N",
      description = "New tickets for one address on this node, or 0 for any number (default: 600).")
  long roomJoinsPerMinute = 600;

  @Mixin EngineOptions engine = new EngineOptions();

  @Option(
      names = "--admin-token",
      paramLabel = "TOKEN",
      description = "Can do everything (default without --db: generated into --data).")
  public @Nullable String adminToken;

  @Option(
      names = "--app-token",
      paramLabel = "TOKEN",
      description = "For the shop's back end (default without --db: generated into --data).")
  @Nullable String appToken;

  @Option(
      names = "--viewer-token",
      paramLabel = "TOKEN",
      description = "Only reads (default without --db: generated into --data).")
  @Nullable String viewerToken;

  // A plain switch would mean the opposite of its default, which the environment can make true.
  @Option(
      names = "--no-tokens",
      arity = "0..1",
      fallbackValue = "true",
      paramLabel = "BOOLEAN",
      description = "Turns those three tokens off, so that only keys work.")
  boolean noTokens;

  @Option(
      names = "--trusted-proxies",
      paramLabel = "NETWORKS",
      description =
          "Whose X-Forwarded-For to believe, as in 10.0.0.5,10.1.0.0/16 (default: nobody's).")
  String trustedProxies = "";

  @Option(
      names = "--webhooks",
      paramLabel = "FILE",
      description = "A JSON list of receivers, each with a name, a url and a secret.")
  @Nullable Path webhooks;

  @Option(names = "--webhook-url", paramLabel = "URL", description = "Where to post all events.")
  @Nullable String webhookUrl;

  @Option(
      names = "--webhook-secret",
      paramLabel = "SECRET",
      description = "Signs them: whsec_ and then Base64. Give two, with a comma, to change it.")
  @Nullable String webhookSecret;

  @Option(
      names = "--access-log",
      arity = "0..1",
      fallbackValue = AccessLog.STANDARD_OUTPUT,
      paramLabel = "FILE",
      description = "Adds a JSON line for each call to FILE, or else to standard output.")
  @Nullable String accessLog;

  @Option(
      names = "--max-connections",
      paramLabel = "N",
      description = "The most HTTP connections (default: 32 for each MiB of heap, up to 50000).")
  int connectionsMax =
      (int) Math.min(DEFAULT_CONNECTIONS_MAX, HeapShare.heapBytes() / HEAP_BYTES_PER_CONNECTION);

  // Longer than the minute after which load balancers drop a connection, so that they close first.
  @Option(
      names = "--idle-timeout",
      paramLabel = "DURATION",
      description = "Closes an HTTP connection that is unused for so long (default: 65s).")
  String idleTimeout = "65s";

  @Option(
      names = "--no-rehearsal",
      arity = "0..1",
      fallbackValue = "true",
      paramLabel = "BOOLEAN",
      description = "Makes serve ready at once, without warming up for a crowd.")
  boolean noRehearsal;

  @Option(
      names = "--failover-wait",
      paramLabel = "DURATION",
      description =
          "With synchronous replication only: how long a silent node is waited for after a failover (default: no end).")
  @Nullable String failoverWait;

  @Option(
      names = "--no-recovery",
      arity = "0..1",
      fallbackValue = "true",
      paramLabel = "BOOLEAN",
      description = "Neither puts back commits that the database loses, nor pauses for them.")
  boolean noRecovery;

  /** Reads flags, and nothing from the environment: for a node inside another program. */
  public static NodeOptions parse(String... flags) {
    return CommandLine.populateCommand(new NodeOptions(), flags);
  }

  /** Unless a port was asked for, takes the default one if it is free, and else any. */
  public void fallBackToFreePort() {
    if (port == null) {
      try {
        new ServerSocket(DEFAULT_PORT, 1, InetAddress.getByName(host)).close();
      } catch (IOException taken) {
        useFreePort();
      }
    }
  }

  /** Unless a port was asked for, takes any that is free. */
  public void useFreePort() {
    port = requireNonNullElse(port, 0);
  }

  /** Opens the public port, for a crowd that all comes from this machine. */
  public void openRoomToOneAddress() {
    roomPort = requireNonNullElse(roomPort, 0);
    roomJoinsPerMinute = 0;
  }

  /**
   * Returns null if there is no public port. Its connections come on top of the API's, so it has
   * fewer.
   */
  Listener.@Nullable Options roomListener() {
    if (roomPort == null) {
      return null;
    }
    Listener.Options api = listener();
    Inputs.range("--room-joins-per-minute", roomJoinsPerMinute, 0, 1_000_000);
    if (roomPort != 0 && roomPort == api.port()) {
      throw DoorbusterException.invalid(
          "--room-port", roomPort + " is the API's port, which must not be public");
    }
    return new Listener.Options(
        "room",
        requireNonNullElse(roomHost, host),
        (int) Inputs.range("--room-port", roomPort, 0, 65_535),
        (connectionsMax + 1) / 2,
        api.idleTimeout());
  }

  Proxies proxies() {
    return new Proxies(
        trustedProxies.isBlank() ? List.of() : List.of(trustedProxies.split(",", -1)));
  }

  Listener.Options listener() {
    int chosen = requireNonNullElse(port, DEFAULT_PORT);
    if (chosen < 0 || chosen > 65_535) {
      throw DoorbusterException.invalid("--port", chosen + " is not between 0 and 65535");
    }
    if (connectionsMax < 1) {
      throw DoorbusterException.invalid("--max-connections", connectionsMax + " is not 1 or more");
    }
    Duration idle = Values.duration(idleTimeout).orThrow("--idle-timeout");
    if (idle.compareTo(Duration.ofSeconds(1)) < 0 || idle.compareTo(Duration.ofDays(1)) > 0) {
      throw DoorbusterException.invalid(
          "--idle-timeout", idleTimeout + " is not between 1s and 1d");
    }
    return new Listener.Options("api", host, chosen, connectionsMax, idle);
  }
}
