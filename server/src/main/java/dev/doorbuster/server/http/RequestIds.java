package dev.doorbuster.server.http;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The id by which a call is found in the logs of a shop, its proxy and this node. */
final class RequestIds {
  private static final CharSequence HEADER = HttpHeaders.createOptimized("x-request-id");
  private static final int CHARS_MAX = 200;

  private RequestIds() {}

  /** Puts the caller's id on the response, or a new one if it sent none that is short and plain. */
  static void assign(HttpServerRequest request) {
    String id = request.getHeader(HEADER);
    if (id == null
        || id.isEmpty()
        || id.length() > CHARS_MAX
        || id.chars().anyMatch(c -> c < ' ' || c > '~')) {
      id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }
    request.response().putHeader(HEADER, id);
  }

  static @Nullable String of(HttpServerRequest request) {
    return request.response().headers().get(HEADER);
  }
}
