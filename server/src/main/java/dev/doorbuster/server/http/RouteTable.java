package dev.doorbuster.server.http;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.HEAD;
import static io.vertx.core.http.HttpMethod.POST;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Json;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The table of routes, and the way from a request to one of them.
 *
 * <p>It stands before Vert.x's router, which gets only the console's paths. A crowd's refusals cost
 * so little that the router's context, path normalising and regular expressions would be most of
 * their price; normalising would also change a key that contains dots or slashes.
 */
public final class RouteTable {
  /** The largest body of a claim, a draw or an acquire. */
  public static final int SMALL_BODY = 4 << 10;

  /** The largest body of other routes. */
  public static final int BODY = 4 << 20;

  static final long DEADLINE_MILLIS = 4_800;

  /** Room for the largest import, and for ordinary bodies beside it. */
  private static final int BODY_BUDGET_BYTES = 80 << 20;

  private final List<Route> routes = new ArrayList<>();
  private final Semaphore bodyBudget = new Semaphore(BODY_BUDGET_BYTES);
  private final LargeResponses largeResponses = new LargeResponses();
  private final Callers callers;
  private final Executor workers;
  private final Executor longJobs;
  private final Executor downloads;
  private final MeterRegistry meters;
  private final @Nullable AccessLog log;

  /**
   * Audits and imports have threads of their own, so that they cannot keep an operator from
   * pausing. So have downloads, which are as slow as their readers.
   */
  public RouteTable(
      Callers callers,
      Executor workers,
      Executor longJobs,
      Executor downloads,
      MeterRegistry meters,
      @Nullable AccessLog log) {
    this.callers = callers;
    this.downloads = downloads;
    this.workers = workers;
    this.longJobs = longJobs;
    this.meters = meters;
    this.log = log;
  }

  /**
   * Adds a route that never blocks. Both functions run on the event loop, with no hop between them
   * if the stage is already complete. Routes are tried in the order in which they were added.
   */
  public <T> void async(
      HttpMethod method,
      String path,
      Access access,
      int bodyBytesMax,
      Function<ApiCall, CompletionStage<T>> start,
      Function<T, Response> render) {
    add(
        method,
        path,
        access,
        bodyBytesMax,
        (call, exchange) -> {
          refuseQuery(method, call);
          var unused =
              start
                  .apply(call)
                  .handle(
                      (result, failure) -> {
                        exchange.answer(
                            () -> failure == null ? render.apply(result) : Problems.of(failure));
                        return true;
                      });
        });
  }

  /** Adds a GET that is answered on the event loop, however busy the workers are. */
  public void instant(String path, Access access, Supplier<Response> answer) {
    add(GET, path, access, SMALL_BODY, (call, exchange) -> exchange.answer(answer));
  }

  /** Adds a route that runs on a worker, and is answered within five seconds. */
  public void blocking(
      HttpMethod method, String path, Access access, Function<ApiCall, Response> work) {
    add(
        method,
        path,
        access,
        method.equals(GET) ? SMALL_BODY : BODY,
        (call, exchange) -> {
          refuseQuery(method, call);
          runWithDeadline(exchange, !method.equals(GET), () -> work.apply(call));
        });
  }

  /** Adds a blocking POST whose body is a file, and whose options are therefore in the query. */
  public void upload(
      String path, Access access, int bodyBytesMax, Function<ApiCall, Response> work) {
    add(
        POST,
        path,
        access,
        bodyBytesMax,
        (call, exchange) -> {
          boolean dryRun = call.queryValues("dryRun").contains("true");
          runWithDeadline(exchange, !dryRun, () -> work.apply(call));
        });
  }

  /** Like {@link #upload}, for work that takes as long as the file is large. */
  public void lengthyUpload(
      String path, Access access, int bodyBytesMax, Function<ApiCall, Response> work) {
    add(
        POST,
        path,
        access,
        bodyBytesMax,
        (call, exchange) -> submit(longJobs, () -> run(exchange, () -> work.apply(call))));
  }

  /**
   * Adds a viewer's blocking GET that must itself leave out the campaigns its caller cannot see.
   */
  public void acrossCampaigns(String path, Function<ApiCall, Response> work) {
    routes.add(
        new Route(
            GET,
            path,
            Access.VIEWER,
            Route.Scope.FILTERED,
            SMALL_BODY,
            (call, exchange) -> runWithDeadline(exchange, false, () -> work.apply(call)),
            meters));
  }

  /** Adds a GET that takes as long as the campaign is large. */
  public void lengthy(String path, Access access, Function<ApiCall, Response> work) {
    add(
        GET,
        path,
        access,
        SMALL_BODY,
        (call, exchange) -> submit(longJobs, () -> run(exchange, () -> work.apply(call))));
  }

  /** Adds a GET whose answer is streamed. */
  public void download(String path, Access access, Function<ApiCall, Download.File> offer) {
    add(
        GET,
        path,
        access,
        SMALL_BODY,
        (call, exchange) -> {
          Download.File file = offer.apply(call);
          submit(downloads, () -> stream(exchange, file));
        });
  }

  /** Returns every route as its method and path, with who may call it. */
  public Map<String, Access> routes() {
    Map<String, Access> all = new LinkedHashMap<>();
    routes.forEach(route -> all.put(route.method + " " + route.template, route.access));
    return all;
  }

  /** Answers the request, or returns false if its path is not the API's. */
  boolean handle(HttpServerRequest request) {
    String path = requireNonNullElse(request.path(), "");
    HttpMethod method = request.method().equals(HEAD) ? GET : request.method();
    for (Route route : routes) {
      if (route.method.equals(method) && route.matches(path)) {
        admit(request, route, path);
        return true;
      }
    }
    List<String> allowed =
        routes.stream()
            .filter(route -> route.matches(path))
            .map(route -> route.method.name())
            .toList();
    if (!allowed.isEmpty()) {
      String methods = String.join(", ", allowed);
      Problems.of(405, "method_not_allowed", "this path takes " + methods)
          .withHeader("Allow", methods)
          .send(request.response());
      logStray(request, 405);
      return true;
    }
    if (path.startsWith("/v1/")) {
      noSuchPath(request);
      logStray(request, 404);
      return true;
    }
    return false;
  }

  private void logStray(HttpServerRequest request, int status) {
    if (log != null) {
      log.add(AccessLine.ofStray(request, status));
    }
  }

  /** Answers 404. */
  public static void noSuchPath(HttpServerRequest request) {
    String path = Json.quote(requireNonNullElse(request.path(), ""));
    Problems.of(Code.NOT_FOUND, "there is no route " + path + "; /openapi.json lists them")
        .send(request.response());
  }

  private void add(
      HttpMethod method, String path, Access access, int bodyBytesMax, Route.Action action) {
    routes.add(new Route(method, path, access, Route.Scope.of(path), bodyBytesMax, action, meters));
  }

  /** A change must not go ahead with an option ignored, as in {@code /end?dryRun=true}. */
  private static void refuseQuery(HttpMethod method, ApiCall call) {
    if (call.hasQuery() && !method.equals(GET)) {
      call.query();
    }
  }

  private void admit(HttpServerRequest request, Route route, String path) {
    Caller caller = route.access == Access.ANYONE ? Caller.NOBODY : callers.of(request);
    Exchange exchange = new Exchange(request, route, path, caller, bodyBudget, largeResponses, log);
    Response refusal = route.refusal(caller, path);
    if (refusal == null) {
      exchange.receive();
    } else {
      exchange.answer(refusal);
    }
  }

  /** Whichever takes the turn first, the worker or the timer, decides whether the work starts. */
  private void runWithDeadline(Exchange exchange, boolean changes, Supplier<Response> work) {
    AtomicBoolean turnTaken = new AtomicBoolean();
    Vertx vertx = exchange.context.owner();
    long timer =
        vertx.setTimer(
            DEADLINE_MILLIS,
            late ->
                exchange.answer(
                    turnTaken.getAndSet(true) && changes
                        ? Problems.of(
                            Code.OUTCOME_UNKNOWN,
                            "the ledger has not answered in time: repeat the request to learn its outcome")
                        : Problems.of(Code.UNAVAILABLE, "the ledger has not answered in time")));
    try {
      submit(
          workers,
          () -> {
            if (!turnTaken.getAndSet(true)) {
              run(exchange, work);
              vertx.cancelTimer(timer);
            }
          });
    } catch (DoorbusterException full) {
      vertx.cancelTimer(timer);
      throw full;
    }
  }

  private static void run(Exchange exchange, Supplier<Response> work) {
    try {
      Response answer = work.get();
      exchange.answer(() -> answer);
    } catch (RuntimeException e) {
      exchange.answer(() -> Problems.of(e));
    }
  }

  private static void stream(Exchange exchange, Download.File file) {
    try {
      Download.send(exchange.request.response(), file);
      exchange.context.runOnContext(sent -> exchange.finish(200, null));
    } catch (RuntimeException e) {
      exchange.answer(() -> Problems.of(e));
    }
  }

  static void submit(Executor executor, Runnable job) {
    try {
      executor.execute(job);
    } catch (RejectedExecutionException e) {
      throw new DoorbusterException(
          Code.UNAVAILABLE, "the node's queue for such requests is full", e);
    }
  }
}
