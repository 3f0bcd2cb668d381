package dev.doorbuster.server.console;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;

/** An answer, prepared on a worker and sent on the event loop. */
@FunctionalInterface
interface Reply {
  void send(RoutingContext context);

  static Reply redirect(String path) {
    return context -> context.response().setStatusCode(303).putHeader("Location", path).end();
  }

  /** Goes to a page that reports once, in the message {@code done.WHAT}, what was just done. */
  static Reply done(String path, String what) {
    return redirect(path).withCookie(Visit.DONE_COOKIE, what, Duration.ofMinutes(1));
  }

  static Reply of(int status, String type, String body) {
    return context ->
        context
            .response()
            .setStatusCode(status)
            .putHeader("Content-Type", type + "; charset=utf-8")
            .end(body);
  }

  default Reply withHeader(String name, String value) {
    return context -> {
      context.response().putHeader(name, value);
      send(context);
    };
  }

  default Reply withCookie(String name, String value, Duration lifetime) {
    return context -> {
      setCookie(context, name, value, lifetime);
      send(context);
    };
  }

  /** Sets a cookie that scripts cannot read and other sites' forms do not carry. */
  static void setCookie(RoutingContext context, String name, String value, Duration lifetime) {
    HttpServerRequest request = context.request();
    boolean tls =
        request.isSSL() || "https".equalsIgnoreCase(request.getHeader("X-Forwarded-Proto"));
    context
        .response()
        .addCookie(
            Cookie.cookie(name, value)
                .setPath("/")
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.LAX)
                .setSecure(tls)
                .setMaxAge(lifetime.toSeconds()));
  }
}
