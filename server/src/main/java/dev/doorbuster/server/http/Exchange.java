package dev.doorbuster.server.http;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Code;
import io.vertx.core.Context;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One request on its way: it collects the body, starts the route, and sends the one answer. */
final class Exchange implements Handler<Buffer> {
  private static final byte[] EMPTY = {};

  final HttpServerRequest request;
  final Context context = requireNonNull(Vertx.currentContext());

  private final Thread eventLoop = Thread.currentThread();
  private final Route route;
  private final String path;
  private final Caller caller;
  private final Semaphore bodyBudget;
  private final LargeResponses largeResponses;
  private final @Nullable AccessLog log;
  private final long arrivedMillis;
  private byte[] loggedBody = EMPTY;
  private byte[] body = EMPTY;
  private int length;
  private int capacityMax;
  private int reservedBytes;
  private boolean started;
  private boolean answered;

  Exchange(
      HttpServerRequest request,
      Route route,
      String path,
      Caller caller,
      Semaphore bodyBudget,
      LargeResponses largeResponses,
      @Nullable AccessLog log) {
    this.log = log;
    this.arrivedMillis = log == null ? 0 : System.currentTimeMillis();
    this.largeResponses = largeResponses;
    this.request = request;
    this.route = route;
    this.path = path;
    this.caller = caller;
    this.bodyBudget = bodyBudget;
  }

  void receive() {
    String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (declared != null && Long.parseLong(declared) > route.bodyBytesMax) {
      answer(tooLarge());
      return;
    }
    // With the length known, the last buffer fits exactly and need not be copied.
    capacityMax = declared == null ? route.bodyBytesMax : Integer.parseInt(declared);
    if (request.headers().contains(HttpHeaders.EXPECT)) {
      request.response().writeContinue();
    }
    request.handler(this).endHandler(end -> start());
  }

  @Override
  public void handle(Buffer chunk) {
    if (answered) {
      return; // The rest is read and dropped, so that the caller gets to see the answer.
    }
    int needed = length + chunk.length();
    if (needed > route.bodyBytesMax) {
      answer(tooLarge());
    } else if (needed > body.length && !grow(needed)) {
      answer(Problems.of(Code.UNAVAILABLE, "the node is receiving too many large bodies at once"));
    } else {
      chunk.getBytes(body, length);
      length = needed;
    }
  }

  private boolean grow(int needed) {
    int capacity = Math.max(needed, Math.min(2 * body.length, capacityMax));
    // Small bodies are bounded by the number of connections; large ones share a budget.
    if (capacity > RouteTable.SMALL_BODY) {
      if (!bodyBudget.tryAcquire(capacity - reservedBytes)) {
        return false;
      }
      if (reservedBytes == 0) {
        request.response().closeHandler(closed -> abandon());
      }
      reservedBytes = capacity;
    }
    body = Arrays.copyOf(body, capacity);
    return true;
  }

  private void start() {
    if (answered) {
      return;
    }
    started = true;
    ApiCall call =
        new ApiCall(
            request,
            route,
            path,
            caller,
            length == body.length ? body : Arrays.copyOf(body, length));
    body = EMPTY;
    loggedBody = log != null && length <= AccessLine.BODY_BYTES_MAX ? call.body() : EMPTY;
    try {
      route.action.start(call, this);
    } catch (RuntimeException e) {
      answer(Problems.of(e));
    }
  }

  /** Work that has started still holds the body, and gives the budget back with its answer. */
  private void abandon() {
    if (!started) {
      finish(408, null);
    }
  }

  /** Makes and sends the answer on the event loop, at once if that is the calling thread. */
  void answer(Supplier<Response> answer) {
    if (Thread.currentThread() != eventLoop) {
      context.runOnContext(hopped -> answer(answer));
      return;
    }
    try {
      answer(answer.get());
    } catch (RuntimeException e) {
      answer(Problems.of(e));
    }
  }

  /** Sends the answer, unless one has gone already. Only for the event loop. */
  void answer(Response answer) {
    if (answered || answer.length() <= LargeResponses.SLICE_BYTES || request.response().closed()) {
      if (finish(answer.status(), answer)) {
        answer.send(request.response());
      }
    } else if (largeResponses.send(
        request, context, answer, !route.method.equals(HttpMethod.GET))) {
      finish(answer.status(), answer);
    } else {
      answer(Problems.of(Code.UNAVAILABLE, "the node is sending too many large answers at once"));
    }
  }

  /** Counts and logs the request, and frees its body. Returns false if it was answered before. */
  boolean finish(int status, @Nullable Response answer) {
    if (answered) {
      return false;
    }
    answered = true;
    body = EMPTY;
    if (reservedBytes > 0) {
      bodyBudget.release(reservedBytes);
    }
    route.count(status);
    if (log != null) {
      log.add(
          new AccessLine(
              arrivedMillis,
              System.currentTimeMillis() - arrivedMillis,
              RequestIds.of(request),
              request.method().name(),
              route,
              path,
              caller.name(),
              request.getHeader(ApiCall.IDEMPOTENCY_KEY),
              loggedBody,
              status,
              answer == null ? EMPTY : answer.bodyUpTo(AccessLine.BODY_BYTES_MAX)));
    }
    return true;
  }

  private Response tooLarge() {
    int max = route.bodyBytesMax;
    return Problems.of(
        413,
        "too_large",
        "the body is larger than "
            + (max >= 1 << 20 ? (max >> 20) + " MiB" : (max >> 10) + " KiB"));
  }
}
