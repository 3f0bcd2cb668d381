package dev.doorbuster.server.http;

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

  final HttpMethod method;
  final String template;
  final Access access;
  final int bodyBytesMax;
  final Action action;

  /** The text before, between and after the parameters: one more than there are names. */
  private final String[] literals;

  private final List<String> names;
  private final MeterRegistry meters;
  private final AtomicReferenceArray<@Nullable Counter> byStatus =
      new AtomicReferenceArray<>(STATUS_MAX + 1);

  Route(
      HttpMethod method,
      String template,
      Access access,
      int bodyBytesMax,
      Action action,
      MeterRegistry meters) {
    this.method = method;
    this.template = template;
    this.access = access;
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

  /** Returns a parameter, still encoded, from a path that matches. */
  String param(String path, String name) {
    int at = literals[0].length();
    for (int i = 0; i < names.indexOf(name); i++) {
      at = segmentEnd(path, at) + literals[i + 1].length();
    }
    return path.substring(at, segmentEnd(path, at));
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
