package dev.doorbuster.server.http;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Refused;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.RecordJson;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.http.HttpHeaders;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Errors as {@code application/problem+json} (RFC 9457), each with a stable code. */
public final class Problems {
  private static final Logger LOG = LoggerFactory.getLogger(Problems.class);
  private static final CharSequence TYPE = HttpHeaders.createOptimized("application/problem+json");
  private static final Json.Members NOTHING_MORE = json -> {};

  private Problems() {}

  /** Returns the HTTP status for a code, in the API and the console. Any refusal is a conflict. */
  public static int status(Code code) {
    return switch (code) {
      case INVALID -> 400;
      case NOT_FOUND -> 404;
      case GONE -> 410;
      case KEY_REUSED -> 422;
      case RATE_LIMITED -> 429;
      case UNAVAILABLE, OUTCOME_UNKNOWN -> 503;
      default -> 409;
    };
  }

  public static Response of(Code code, String detail) {
    return of(code, detail, NOTHING_MORE);
  }

  public static Response of(Code code, String detail, Json.Members more) {
    Response answer = of(status(code), code.wireName(), detail, more);
    return answer.status() == 503 ? answer.withHeader("Retry-After", 1) : answer;
  }

  public static Response of(Refused refused) {
    if (refused.code() == Code.RATE_LIMITED) {
      return rateLimited(refused.detail(), refused.retryAfter(), NOTHING_MORE);
    }
    return of(
        refused.code(),
        refused.detail(),
        json -> {
          cause(json, refused);
          if (!refused.lines().isEmpty()) {
            Json.array(json, "lines", refused.lines(), Problems::line);
          }
          if (refused.claim() != null) {
            Json.object(json, "claim", refused.claim(), RecordJson::claim);
          }
        });
  }

  private static void line(JsonGenerator json, Refused line) throws IOException {
    json.writeStringField("code", line.code().wireName());
    cause(json, line);
  }

  private static void cause(JsonGenerator json, Refused refused) throws IOException {
    Json.ifSet(json, "item", refused.item());
    if (refused.code() == Code.SOLD_OUT) {
      json.writeNumberField("available", refused.available());
      json.writeNumberField("held", refused.held());
    }
    Json.ifSet(json, "limit", refused.limit());
    Json.ifSet(json, "nextReleaseAt", refused.nextReleaseAt());
  }

  /** Returns 429, with the wait in milliseconds and, rounded up, in {@code Retry-After}. */
  public static Response rateLimited(String detail, Duration retryAfter, Json.Members more) {
    long millis = Math.max(1, retryAfter.plusNanos(999_999).toMillis());
    return of(
            Code.RATE_LIMITED,
            detail,
            json -> {
              json.writeNumberField("retryAfterMs", millis);
              more.write(json);
            })
        .withHeader("Retry-After", (millis + 999) / 1000);
  }

  /** Returns what the library threw. Anything else is a bug, and its text stays in the log. */
  public static Response of(Throwable thrown) {
    Throwable failure =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    if (failure instanceof DoorbusterException e) {
      return of(
          e.code(),
          e.getMessage(),
          e.field() == null ? NOTHING_MORE : json -> json.writeStringField("field", e.field()));
    }
    LOG.error("A request failed", failure);
    return of(500, "internal", "the server failed; its log has the cause");
  }

  /** Returns a problem that only HTTP has. */
  public static Response of(int status, String code, String detail) {
    return of(status, code, detail, NOTHING_MORE);
  }

  private static Response of(int status, String code, String detail, Json.Members more) {
    return Response.of(
        status,
        TYPE,
        Json.object(
            json -> {
              json.writeStringField("title", HttpResponseStatus.valueOf(status).reasonPhrase());
              json.writeNumberField("status", status);
              json.writeStringField("code", code);
              json.writeStringField("detail", detail);
              more.write(json);
            }));
  }
}
