package dev.doorbuster.server.http;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Json;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A method and a path such as {@code /v1/campaigns/{id}}, with who may call it and what it does.
 */
final class Route {
  private static final int STATUS_MAX = 599;

  /** Starts the work for a call, on the event loop. It must end in one answer to the exchange. */
  interface Action {
    void start(ApiCall call, Exchange exchange);
  }

  /** What a route shows or touches, which decides whether a key for some campaigns may call it. */
  enum Scope {
    /** The campaign in its path. */
    CAMPAIGN,
    /** Only the campaigns that its caller sees. */
    FILTERED,
    /** Anything else. This is the default, so a new route is closed to such keys. */
    LEDGER;

    static Scope of(String template) {
      return template.startsWith("/v1/campaigns/{id}") ? CAMPAIGN : LEDGER;
    }
  }

  final HttpMethod method;
  final String template;
  final Access access;
  final int bodyBytesMax;
  final Action action;

  /** The text before, between and after the parameters: one more than there are names. */
  private final String[] literals;

  private final Scope scope;
  private final List<String> names;
  private final MeterRegistry meters;
  private final AtomicReferenceArray<@Nullable Counter> byStatus =
      new AtomicReferenceArray<>(STATUS_MAX + 1);

  Route(
      HttpMethod method,
      String template,
      Access access,
      Scope scope,
      int bodyBytesMax,
      Action action,
      MeterRegistry meters) {
    this.method = method;
    this.template = template;
    this.access = access;
    this.scope = scope;
    this.bodyBytesMax = bodyBytesMax;
    this.action = action;
    this.meters = meters;
    Pattern parameter = Pattern.compile("\\{(\\w+)}");
    this.literals = parameter.split(template, -1);
    this.names = parameter.matcher(template).results().map(match -> match.group(1)).toList();
  }

  /** Matches the path as sent: an escaped slash or a dot in a parameter is only text. */
  boolean matches(String path) {
    int at = 0;
    for (int i = 0; i < literals.length; i++) {
      if (!path.startsWith(literals[i], at)) {
        return false;
      }
      at += literals[i].length();
      if (i < names.size()) {
        int end = segmentEnd(path, at);
        if (end == at) {
          return false;
        }
        at = end;
      }
    }
    return at == path.length();
  }

  boolean has(String parameter) {
    return names.contains(parameter);
  }

  /** Returns a parameter, still encoded, from a path that matches. */
  String param(String path, String name) {
    int at = literals[0].length();
    for (int i = 0; i < names.indexOf(name); i++) {
      at = segmentEnd(path, at) + literals[i + 1].length();
    }
    return path.substring(at, segmentEnd(path, at));
  }

  /** Returns why the caller may not use this route with a path that matches, or null. */
  @Nullable Response refusal(Caller caller, String path) {
    if (access == Access.ANYONE) {
      return null;
    }
    if (caller.access() == Access.ANYONE) {
      if (caller.equals(Caller.GUESSER)) {
        return Problems.rateLimited(
            "too many wrong tokens have come from this address", Guesses.WINDOW, json -> {});
      }
      return Problems.of(
              401,
              "unauthorized",
              "send a token, or a key that is neither revoked nor expired, as \"Authorization: Bearer SECRET\"")
          .withHeader("WWW-Authenticate", "Bearer");
    }
    if (!caller.may(access)) {
      return Problems.of(
          403,
          "forbidden",
          ("this needs the role "
                  + Json.word(access.role())
                  + ", not "
                  + Json.word(caller.access()))
              + (access.right() == null ? "" : ", or a key that can " + Json.word(access)));
    }
    return caller.seesLedger() || inScope(caller, path)
        ? null
        : Problems.of(
            403,
            "forbidden",
            "the key "
                + Json.quote(caller.name())
                + " reaches only the campaigns that it was made for");
  }

  private boolean inScope(Caller caller, String path) {
    try {
      return switch (scope) {
        case CAMPAIGN -> caller.sees(Urls.decode("id", param(path, "id"), false));
        case FILTERED -> true;
        case LEDGER -> false;
      };
    } catch (DoorbusterException brokenEncoding) {
      return false;
    }
  }

  void count(int status) {
    Counter counter = byStatus.get(status);
    if (counter == null) {
      counter =
          Counter.builder("doorbuster.http.requests")
              .description("Answers of the HTTP API")
              .tags("method", method.name(), "route", template, "status", Integer.toString(status))
              .register(meters);
      byStatus.set(status, counter);
    }
    counter.increment();
  }

  private static int segmentEnd(String path, int from) {
    int slash = path.indexOf('/', from);
    return slash < 0 ? path.length() : slash;
  }
}
