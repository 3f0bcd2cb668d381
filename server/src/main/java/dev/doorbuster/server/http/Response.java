package dev.doorbuster.server.http;

import dev.doorbuster.Page;
import dev.doorbuster.Saved;
import dev.doorbuster.server.json.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import org.jspecify.annotations.Nullable;

/** A whole response. It is immutable, so one can be made once and sent many times. */
public final class Response {
  static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

  private record Header(String name, String value, @Nullable Header previous) {}

  private final int status;
  private final @Nullable CharSequence contentType;
  private final byte[] body;
  private final @Nullable Header headers;

  private Response(
      int status, @Nullable CharSequence contentType, byte[] body, @Nullable Header headers) {
    this.status = status;
    this.contentType = contentType;
    this.body = body;
    this.headers = headers;
  }

  public static Response of(int status, CharSequence contentType, byte[] body) {
    return new Response(status, contentType, body, null);
  }

  /** Returns 200 with JSON that is already written. */
  public static Response json(byte[] body) {
    return of(200, JSON, body);
  }

  public static Response json(int status, Json.Members members) {
    return of(status, JSON, Json.object(members));
  }

  public static <T> Response json(int status, T value, Json.Writer<T> writer) {
    return json(status, json -> writer.write(json, value));
  }

  /** Returns 201 for what is new, and 200 for a repeat. */
  public static <T> Response saved(Saved<T> saved, Json.Writer<T> writer) {
    return json(saved.repeated() ? 200 : 201, saved.value(), writer);
  }

  /** Returns a page's rows under the name, and its cursor under {@code next}. */
  public static <T> Response page(String name, Page<T> page, Json.Writer<T> writer) {
    return json(
        200,
        json -> {
          Json.array(json, name, page.items(), writer);
          json.writeStringField("next", page.next());
        });
  }

  public static Response noContent() {
    return new Response(204, null, new byte[0], null);
  }

  public Response withHeader(String name, Object value) {
    return new Response(status, contentType, body, new Header(name, value.toString(), headers));
  }

  int status() {
    return status;
  }

  void send(HttpServerResponse response) {
    if (response.closed() || response.ended()) {
      return;
    }
    response.setStatusCode(status);
    if (contentType != null) {
      response.putHeader(HttpHeaders.CONTENT_TYPE, contentType);
    }
    for (Header header = headers; header != null; header = header.previous) {
      response.putHeader(header.name, header.value);
    }
    response.end(Buffer.buffer(body));
  }
}
