package dev.doorbuster.server.http;

import dev.doorbuster.Page;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.json.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole response. It is immutable, so one can be made once and sent many times. */
public final class Response {
  static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

  private static final String SET_COOKIE = "Set-Cookie";

  private record Header(String name, String value, @Nullable Header previous) {}

  private final int status;
  private final @Nullable CharSequence contentType;
  private final List<byte[]> parts;
  private final @Nullable Header headers;

  private Response(
      int status,
      @Nullable CharSequence contentType,
      List<byte[]> parts,
      @Nullable Header headers) {
    this.status = status;
    this.contentType = contentType;
    this.parts = parts;
    this.headers = headers;
  }

  public static Response of(int status, CharSequence contentType, byte[] body) {
    return new Response(status, contentType, List.of(body), null);
  }

  /** Returns 200 with JSON that is already written. */
  public static Response json(byte[] body) {
    return of(200, JSON, body);
  }

  /** Returns 200 with JSON whose end, which may be large, is shared with other responses. */
  public static Response json(byte[] start, byte[] sharedEnd) {
    return new Response(200, JSON, List.of(start, sharedEnd), null);
  }

  public static Response json(int status, Json.Members members) {
    return of(status, JSON, Json.object(members));
  }

  public static <T> Response json(int status, T value, Json.Writer<T> writer) {
    return json(status, json -> writer.write(json, value));
  }

  /** Returns 201 for what is new, and 200 for a repeat. */
  public static <T> Response saved(Saved<T> saved, Json.Writer<T> writer) {
    return made(saved.repeated(), saved.value(), writer);
  }

  /** Returns 201 for what is new, and 200 for a repeat. */
  public static <T> Response made(boolean repeated, T value, Json.Writer<T> writer) {
    return json(repeated ? 200 : 201, value, writer).repeated(repeated);
  }

  /** Says whether an earlier call had made the change, which the status does not always tell. */
  public Response repeated(boolean repeated) {
    return repeated ? withHeader("Doorbuster-Repeated", true) : this;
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
    return new Response(204, null, List.of(), null);
  }

  public static Response seeOther(String location) {
    return new Response(303, null, List.of(), null).withHeader("Location", location);
  }

  public Response withCookie(String cookie) {
    return withHeader(SET_COOKIE, cookie);
  }

  public Response withHeader(String name, Object value) {
    return new Response(status, contentType, parts, new Header(name, value.toString(), headers));
  }

  /** Returns 304 in its place if an {@code If-None-Match} header names its {@code ETag}. */
  public Response unlessCached(@Nullable String ifNoneMatch) {
    for (Header header = headers; ifNoneMatch != null && header != null; header = header.previous) {
      // The comparison is the weak one, which leaves out the W/ before the quotes.
      if (header.name.equals("ETag")
          && (ifNoneMatch.equals("*")
              || ifNoneMatch.contains(header.value.substring(header.value.indexOf('"'))))) {
        return new Response(304, null, List.of(), headers);
      }
    }
    return this;
  }

  int status() {
    return status;
  }

  List<byte[]> parts() {
    return parts;
  }

  /** Returns the body, or nothing if it is in parts or longer than this. */
  byte[] bodyUpTo(int bytes) {
    return parts.size() == 1 && parts.get(0).length <= bytes ? parts.get(0) : new byte[0];
  }

  int length() {
    int length = 0;
    for (byte[] part : parts) {
      length += part.length;
    }
    return length;
  }

  /** Sends it in one write. A large one goes through {@link LargeResponses}. */
  void send(HttpServerResponse response) {
    if (response.closed() || response.ended()) {
      return;
    }
    putHead(response);
    Buffer body = Buffer.buffer(length());
    parts.forEach(body::appendBytes);
    response.end(body);
  }

  void putHead(HttpServerResponse response) {
    response.setStatusCode(status);
    if (contentType != null) {
      response.putHeader(HttpHeaders.CONTENT_TYPE, contentType);
    }
    for (Header header = headers; header != null; header = header.previous) {
      if (header.name.equals(SET_COOKIE)) {
        response.headers().add(header.name, header.value);
      } else {
        response.putHeader(header.name, header.value);
      }
    }
  }
}
