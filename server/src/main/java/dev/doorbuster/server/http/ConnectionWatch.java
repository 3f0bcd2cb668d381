package dev.doorbuster.server.http;

import dev.doorbuster.Code;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.impl.ConnectionBase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One event loop's connections. A sweep closes those that are idle or too slow, so a request costs
 * no timer. The socket's own idle time-out would not do: a byte now and then defeats it.
 */
final class ConnectionWatch {
  private static final long SWEEP_MILLIS = 250;
  private static final long REQUEST_MILLIS_MAX = 10_000;

  /** A body earns more time at this pace, which is 64 kB a second, up to the largest body. */
  private static final long BODY_BYTES_PER_MILLI = 64;

  private static final long BODY_BYTES_CREDITED_MAX = 64 << 20;

  private static final class Watch {
    @Nullable HttpServerRequest request;
    long deadlineMillis;
    boolean surplus;
  }

  private final IdentityHashMap<HttpConnection, Watch> watches = new IdentityHashMap<>();
  private final AtomicInteger openOnNode;
  private final int openMax;
  private final long idleMillis;
  private final long requestMillis;

  /** Counts sweeps, not real time, so that a pause of the JVM is not held against its callers. */
  private long nowMillis;

  ConnectionWatch(Vertx vertx, AtomicInteger openOnNode, int openMax, Duration idleTimeout) {
    this.openOnNode = openOnNode;
    this.openMax = openMax;
    this.idleMillis = idleTimeout.toMillis();
    this.requestMillis = Math.min(REQUEST_MILLIS_MAX, idleMillis);
    vertx.setPeriodic(SWEEP_MILLIS, timer -> sweep());
  }

  void opened(HttpConnection connection) {
    int open = openOnNode.incrementAndGet();
    Watch watch = new Watch();
    watch.deadlineMillis = nowMillis + requestMillis;
    watch.surplus = open > openMax;
    watches.put(connection, watch);
    connection.exceptionHandler(reset -> {});
    connection.closeHandler(
        closed -> {
          watches.remove(connection);
          openOnNode.decrementAndGet();
        });
    // Surplus connections are kept until they can be told 503, but only so many of those too.
    if (open > 2L * openMax) {
      drop(connection);
    }
  }

  /** Notes a request's start. Returns false if it was turned away. */
  boolean admit(HttpServerRequest request) {
    Watch watch = watches.get(request.connection());
    if (watch == null) {
      return false;
    }
    watch.request = request;
    watch.deadlineMillis = nowMillis + requestMillis;
    if (watch.surplus) {
      answerAndClose(
          request,
          Problems.of(
              Code.UNAVAILABLE,
              "the node has " + openMax + " connections open, which is its most"));
    }
    return !watch.surplus;
  }

  static void answerAndClose(HttpServerRequest request, Response answer) {
    answer.withHeader("Connection", "close").send(request.response());
    request.connection().close();
  }

  private void sweep() {
    nowMillis += SWEEP_MILLIS;
    List<Runnable> closings = new ArrayList<>();
    watches.forEach(
        (connection, watch) -> {
          HttpServerRequest request = watch.request;
          if (request == null) {
            if (nowMillis > watch.deadlineMillis) {
              closings.add(() -> drop(connection));
            }
          } else if (!request.isEnded()) {
            long earnedMillis =
                Math.min(request.bytesRead(), BODY_BYTES_CREDITED_MAX) / BODY_BYTES_PER_MILLI;
            if (nowMillis > watch.deadlineMillis + earnedMillis) {
              closings.add(() -> timeOut(request));
            }
          } else if (request.response().ended()) {
            watch.request = null;
            watch.deadlineMillis = nowMillis + idleMillis;
          }
        });
    closings.forEach(Runnable::run);
  }

  private static void timeOut(HttpServerRequest request) {
    Problems.of(408, "timeout", "the body came too slowly")
        .withHeader("Connection", "close")
        .send(request.response());
    drop(request.connection());
  }

  /** Closes the socket itself. An orderly close waits for ever on a caller that does not read. */
  static void drop(HttpConnection connection) {
    var unused =
        ((ConnectionBase) connection).channelHandlerContext().pipeline().firstContext().close();
  }
}
