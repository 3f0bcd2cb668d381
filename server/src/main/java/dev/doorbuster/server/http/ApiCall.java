package dev.doorbuster.server.http;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Note;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import dev.doorbuster.internal.json.RecordJson;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request that has passed the token check and whose body has arrived. Any thread can read it. */
public final class ApiCall {
  static final CharSequence IDEMPOTENCY_KEY = HttpHeaders.createOptimized("idempotency-key");

  private final HttpServerRequest request;
  private final Route route;
  private final String path;
  private final Caller caller;
  private final byte[] body;

  ApiCall(HttpServerRequest request, Route route, String path, Caller caller, byte[] body) {
    this.request = request;
    this.route = route;
    this.path = path;
    this.caller = caller;
    this.body = body;
  }

  /** Returns the decoded part of the path that stands where the route has {@code {name}}. */
  public String param(String name) {
    return Urls.decode(name, route.param(path, name), false);
  }

  /** Returns the query string, which may hold only these names. */
  public Params query(String... known) {
    return new Params(request.query(), List.of(known));
  }

  /** Returns each value of one parameter, as sent, and passes over all others. */
  public List<String> queryValues(String name) {
    String query = request.query();
    return query == null
        ? List.of()
        : Stream.of(query.split("&", -1))
            .filter(pair -> pair.startsWith(name + "="))
            .map(pair -> Urls.decode(name, pair.substring(name.length() + 1), true))
            .toList();
  }

  public @Nullable String header(String name) {
    return request.getHeader(name);
  }

  /** Runs an action if the connection closes before the answer. Only for the event loop. */
  public void whenAbandoned(Runnable action) {
    request.response().closeHandler(closed -> action.run());
  }

  /** Returns a cookie's value as it was sent. */
  public @Nullable String cookie(String name) {
    Cookie cookie = request.headers().contains(HttpHeaders.COOKIE) ? request.getCookie(name) : null;
    return cookie == null || cookie.getValue().isEmpty() ? null : cookie.getValue();
  }

  /** Returns {@link Proxies#visitor}. */
  public @Nullable String visitor(Proxies proxies) {
    return proxies.visitor(request);
  }

  public @Nullable String rawQuery() {
    return request.query();
  }

  boolean hasQuery() {
    return request.query() != null;
  }

  public byte[] body() {
    return body;
  }

  /** Parses the body, whatever its {@code Content-Type}. */
  public JsonInput json() {
    return JsonInput.parse(body);
  }

  /** Parses a body that may hold only these fields. */
  public JsonInput json(String... known) {
    JsonInput body = json();
    body.only(known);
    return body;
  }

  public Caller caller() {
    return caller;
  }

  /** Returns a writer of records that adds their codes, if the caller may have them. */
  public <T> Json.Writer<T> shown(Json.Writer<T> writer) {
    return caller.getsCodes() ? RecordJson.withCodes(writer) : writer;
  }

  /** Returns the note for a change, from the body's {@code reason} and {@code actor}. */
  public Note note(JsonInput body) {
    return caller.stamp(Note.because(body.text("reason")).by(body.textOrDigits("actor")));
  }

  /** Returns the note from a body that may hold nothing else. */
  public Note note() {
    return note(json("reason", "actor"));
  }

  /** Returns the {@code Idempotency-Key}, which is either bare or a quoted string of RFC 8941. */
  public String idempotencyKey() {
    List<String> headers = request.headers().getAll(IDEMPOTENCY_KEY);
    if (headers.size() != 1) {
      throw DoorbusterException.invalid(
          "Idempotency-Key",
          headers.isEmpty()
              ? "is missing: send this header with a value that a retry will repeat"
              : "is sent more than once");
    }
    String key = headers.get(0);
    if (key.length() < 2 || key.charAt(0) != '"' || key.charAt(key.length() - 1) != '"') {
      return key;
    }
    String inner = key.substring(1, key.length() - 1);
    return inner.indexOf('\\') < 0 ? inner : inner.replaceAll("\\\\([\\\\\"])", "$1");
  }
}
