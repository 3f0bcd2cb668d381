package dev.doorbuster.server.http;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The listening socket: an HTTP/1.1 server on each event loop, all on one port. */
public final class Listener implements AutoCloseable {
  /** How many threads serve connections. */
  public static final int EVENT_LOOPS = Math.min(Runtime.getRuntime().availableProcessors(), 16);

  private static final int ACCEPT_BACKLOG = 8_192;

  /** Room for a storefront's 200 ids of 64 bytes. */
  private static final int REQUEST_LINE_BYTES_MAX = 16 << 10;

  private static final int DRAIN_SECONDS_MAX = 10;

  /** Where to listen, and how much patience to have with callers. */
  public record Options(
      String name, String host, int port, int connectionsMax, Duration idleTimeout) {}

  private final Vertx vertx;
  private final RouteTable api;
  private final Handler<HttpServerRequest> otherPaths;
  private final Options options;
  private final AtomicInteger open = new AtomicInteger();
  private final List<HttpServer> servers = Collections.synchronizedList(new ArrayList<>());

  private Listener(
      Vertx vertx, RouteTable api, Handler<HttpServerRequest> otherPaths, Options options) {
    this.vertx = vertx;
    this.api = api;
    this.otherPaths = otherPaths;
    this.options = options;
  }

  /** Returns a Vert.x that uses epoll where there is one, and writes no cache to disk. */
  public static Vertx vertx() {
    return Vertx.vertx(
        new VertxOptions()
            .setEventLoopPoolSize(EVENT_LOOPS)
            .setPreferNativeTransport(true)
            .setFileSystemOptions(
                new FileSystemOptions()
                    .setClassPathResolvingEnabled(false)
                    .setFileCachingEnabled(false)));
  }

  /** Without HTTP/2 a connection has one request under way, so a bound on them bounds memory. */
  public static HttpServerOptions serverOptions() {
    return new HttpServerOptions()
        .setHttp2ClearTextEnabled(false)
        .setPerFrameWebSocketCompressionSupported(false)
        .setPerMessageWebSocketCompressionSupported(false)
        .setMaxInitialLineLength(REQUEST_LINE_BYTES_MAX)
        .setAcceptBacklog(ACCEPT_BACKLOG);
  }

  /** Listens, or throws with one line that says why it cannot. */
  public static Listener start(
      Vertx vertx,
      RouteTable api,
      Handler<HttpServerRequest> otherPaths,
      Options options,
      MeterRegistry meters) {
    Listener listener = new Listener(vertx, api, otherPaths, options);
    try {
      join(
          vertx.deployVerticle(
              () -> context -> listener.listen(),
              new DeploymentOptions().setInstances(EVENT_LOOPS)));
    } catch (CompletionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      String why = String.valueOf(cause.getMessage()).replaceFirst("^bind\\(.*?: ", "");
      throw new DoorbusterException(
          Code.UNAVAILABLE,
          "cannot listen on " + options.host() + ":" + options.port() + ": " + why,
          cause);
    }
    Gauge.builder("doorbuster.http.connections", listener.open::get)
        .description("Open connections")
        .tag("port", options.name())
        .register(meters);
    return listener;
  }

  /** Waits for a future, from a thread that is not one of Vert.x's. */
  public static <T> T join(Future<T> future) {
    return future.toCompletionStage().toCompletableFuture().join();
  }

  public int port() {
    return servers.get(0).actualPort();
  }

  /** Stops accepting, and lets the requests under way finish. */
  @Override
  public void close() {
    join(
        Future.join(
            servers.stream()
                .map(server -> server.shutdown(DRAIN_SECONDS_MAX, TimeUnit.SECONDS))
                .toList()));
  }

  private Future<HttpServer> listen() {
    ConnectionWatch connections =
        new ConnectionWatch(vertx, open, options.connectionsMax(), options.idleTimeout());
    // In Vert.x, servers share a free port by asking for the same negative one.
    int port = options.port() == 0 ? -1 : options.port();
    return vertx
        .createHttpServer(serverOptions())
        .connectionHandler(connections::opened)
        .invalidRequestHandler(Listener::refuseMalformed)
        .requestHandler(
            request -> {
              RequestIds.assign(request);
              if (connections.admit(request)) {
                dispatch(request);
              }
            })
        .listen(port, options.host())
        .onSuccess(servers::add);
  }

  private void dispatch(HttpServerRequest request) {
    HttpServerResponse response = request.response();
    if (response.writeQueueFull()) {
      // The caller sends requests ahead and does not read the answers, which must not pile up.
      request.pause();
      response.drainHandler(
          drained -> {
            response.drainHandler(null);
            dispatch(request);
            request.resume();
          });
    } else if (!api.handle(request)) {
      otherPaths.handle(request);
    }
  }

  private static void refuseMalformed(HttpServerRequest request) {
    Throwable cause = request.decoderResult().cause();
    Response answer;
    if (cause instanceof TooLongHttpLineException) {
      answer = Problems.of(414, "too_large", "the request line is longer than 16 KiB");
    } else if (cause instanceof TooLongHttpHeaderException) {
      answer = Problems.of(431, "too_large", "the headers are larger than 8 KiB");
    } else {
      answer = Problems.of(Code.INVALID, "the request line or a header is not valid HTTP/1.1");
    }
    ConnectionWatch.answerAndClose(request, answer);
  }
}
