package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.internal.json.Values;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Caller;
import dev.doorbuster.server.sheet.ClaimImport;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stands before every page: headers, session, role, scope, CSRF and the size of the body. A page is
 * registered by what it does, so none can change anything without passing all of these. A
 * campaign's page needs a key that sees that campaign, and any other page one for the whole ledger,
 * unless it is added through {@link #forAnyScope}.
 */
final class PageRouter {
  static final int FORM_BYTES_MAX = 512 * 1024;

  /** For all the files that are being received or read. */
  private static final int UPLOAD_BYTES_MAX = ClaimImport.BYTES_MAX;

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
          + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

  private static final String CAMPAIGN = "/console/campaigns/:id";

  private final Router router;
  private final Sessions sessions;
  private final Doorbuster doorbuster;
  private final Executor workers;
  private final boolean anyScope;
  private final Semaphore uploadBytes = new Semaphore(UPLOAD_BYTES_MAX);
  private final Set<String> shown = new HashSet<>();

  PageRouter(Router router, Sessions sessions, Doorbuster doorbuster, Executor workers) {
    this(router, sessions, doorbuster, workers, false);
    router
        .routeWithRegex("/(console/.*)?")
        .handler(
            context -> {
              addHeaders(context.response());
              context.next();
            });
  }

  private PageRouter(
      Router router, Sessions sessions, Doorbuster doorbuster, Executor workers, boolean anyScope) {
    this.router = router;
    this.sessions = sessions;
    this.doorbuster = doorbuster;
    this.workers = workers;
    this.anyScope = anyScope;
  }

  /** Returns a router for pages that themselves keep to the campaigns that the key sees. */
  PageRouter forAnyScope() {
    return new PageRouter(router, sessions, doorbuster, workers, true);
  }

  /** Adds a page that changes nothing, for anyone who is signed in. */
  void read(String path, Function<Visit, Reply> page) {
    get(path, Access.VIEWER, page);
  }

  /** Adds an admin's form: the page that shows it, and what sending it does. */
  void form(String path, Function<Visit, Reply> page, Function<Visit, Reply> action) {
    form(path, Access.ADMIN, page, action);
  }

  void form(
      String path, Access access, Function<Visit, Reply> page, Function<Visit, Reply> action) {
    get(path, access, page);
    post(path, access, FORM_BYTES_MAX, action);
  }

  /** Adds something that an admin does with a button on another page. */
  void change(String path, Function<Visit, Reply> action) {
    post(path, Access.ADMIN, FORM_BYTES_MAX, action);
  }

  void get(String path, Access access, Function<Visit, Reply> page) {
    shown.add(path);
    router
        .get(path)
        .handler(
            context -> {
              Visit visit = visit(context);
              if (admits(context, visit, path, access)) {
                run(context, visit, page);
              }
            });
  }

  void post(String path, Access access, int bytesMax, Function<Visit, Reply> action) {
    boolean hasPage = shown.contains(path);
    router
        .post(path)
        .handler(
            context -> {
              // A refused body is read and thrown away, or a browser would never see the answer.
              context.request().resume();
              Visit visit = visit(context);
              if (!hasPage) {
                visit.hasNoPage();
              }
              if (!admits(context, visit, path, access)) {
                return;
              }
              String site = context.request().getHeader("Sec-Fetch-Site");
              if (site != null && !site.equals("same-origin") && !site.equals("none")) {
                visit.error(403, "error.csrf").send(context);
                return;
              }
              if (bytesMax > FORM_BYTES_MAX && !reserveUpload(context, bytesMax)) {
                visit.error(503, "import.busy").send(context);
                return;
              }
              String header = context.request().getHeader("X-CSRF-Token");
              Function<Visit, Reply> checked =
                  v ->
                      access == Access.ANYONE || vouched(v, header)
                          ? action.apply(v)
                          : v.error(403, "error.csrf");
              receive(context, visit, bytesMax, () -> run(context, visit, checked));
            });
  }

  /**
   * Adds the page for a browser at an address that nothing serves. Programs get the API's error.
   */
  void otherwise(Function<Visit, Reply> page) {
    router
        .route()
        .last()
        .handler(
            context -> {
              HttpServerRequest request = context.request();
              if (request.method().equals(HttpMethod.GET)
                  && requireNonNullElse(request.getHeader("Accept"), "").contains("text/html")
                  && !context.normalizedPath().startsWith("/v1/")) {
                addHeaders(context.response());
                run(context, visit(context), page);
              } else {
                context.next();
              }
            });
  }

  /** Even a small file takes a third of the room, so that imports never hold every worker. */
  private boolean reserveUpload(RoutingContext context, int bytesMax) {
    Long length =
        Values.whole(
                requireNonNullElse(context.request().getHeader("Content-Length"), ""), 0, bytesMax)
            .value();
    int bytes = Math.max(UPLOAD_BYTES_MAX / 3, length == null ? bytesMax : length.intValue());
    if (!uploadBytes.tryAcquire(bytes)) {
      return false;
    }
    context.addEndHandler(ended -> uploadBytes.release(bytes));
    return true;
  }

  private static boolean vouched(Visit visit, @Nullable String header) {
    return requireNonNull(visit.session)
        .vouchesFor(header != null ? header : visit.form().text("csrf"));
  }

  private static void addHeaders(HttpServerResponse response) {
    response
        .putHeader("Content-Security-Policy", POLICY)
        .putHeader("X-Content-Type-Options", "nosniff")
        .putHeader("Referrer-Policy", "same-origin")
        .putHeader("Cache-Control", "no-store");
  }

  private Visit visit(RoutingContext context) {
    SignedIn session = sessions.read(Visit.cookie(context.request(), Sessions.COOKIE));
    boolean attended =
        !Visit.UNATTENDED.equals(context.request().getHeader(Visit.BACKGROUND_HEADER));
    String renewed = session != null && attended ? sessions.renew(session) : null;
    if (renewed != null) {
      Reply.setCookie(context, Sessions.COOKIE, renewed, Sessions.LIFETIME);
    }
    return new Visit(
        context, sessions.callers.address(context.request()), session, doorbuster.status());
  }

  private boolean admits(RoutingContext context, Visit visit, String path, Access access) {
    if (access == Access.ANYONE) {
      return true;
    }
    if (visit.session == null) {
      String next = visit.here().equals("/") ? null : visit.here();
      Reply.redirect(Links.with(SignInPages.PATH, "next", next)).send(context);
      return false;
    }
    Caller caller = visit.caller();
    boolean inScope =
        path.startsWith(CAMPAIGN)
            ? caller.sees(visit.param("id"))
            : anyScope || caller.seesLedger();
    if (!inScope || !caller.may(access)) {
      visit.error(403, inScope ? "error.role" : "error.scope").send(context);
      return false;
    }
    return true;
  }

  /** Keeps the body in memory, up to a bound. The rest of one that is too large is thrown away. */
  private static void receive(RoutingContext context, Visit visit, int bytesMax, Runnable then) {
    HttpServerRequest request = context.request();
    Buffer body = Buffer.buffer();
    request.handler(
        chunk -> {
          if (body.length() + chunk.length() <= bytesMax) {
            body.appendBuffer(chunk);
          } else {
            request.handler(null).endHandler(null);
            visit.error(413, "error.tooLarge", bytesMax / 1024).send(context);
          }
        });
    request.endHandler(
        end -> {
          visit.receive(body);
          then.run();
        });
  }

  private void run(RoutingContext context, Visit visit, Function<Visit, Reply> page) {
    try {
      Future.fromCompletionStage(
              CompletableFuture.supplyAsync(() -> answer(visit, page), workers),
              context.vertx().getOrCreateContext())
          .onSuccess(reply -> reply.send(context))
          .onFailure(context::fail);
    } catch (RejectedExecutionException busy) {
      visit.error(503, "problem.unavailable").send(context);
    }
  }

  private static Reply answer(Visit visit, Function<Visit, Reply> page) {
    try {
      visit.query();
      return visit.finish(page.apply(visit));
    } catch (Form.Mistakes mistakes) {
      return visit.error(400, "problem.invalid");
    } catch (RuntimeException failure) {
      return visit.finish(visit.error(failure));
    }
  }
}
