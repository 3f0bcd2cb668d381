package dev.doorbuster.server.http;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.JsonInput;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call that was answered. Its bodies are read only when it is written, on the log's own thread,
 * and only the fields named here are taken from them. So no secret, pass or code can get in.
 *
 * @param route null if no route took the call
 */
@SuppressWarnings("ArrayRecordComponent") // A copy would cost the call, and nothing changes them.
record AccessLine(
    long atMillis,
    long tookMillis,
    @Nullable String id,
    String method,
    @Nullable Route route,
    String path,
    String caller,
    @Nullable String key,
    byte[] request,
    int status,
    byte[] response) {
  /** Larger bodies are lists and files, which say nothing about one buyer. */
  static final int BODY_BYTES_MAX = 32 << 10;

  private static final int TEXT_CHARS_MAX = 200;
  private static final int OWN_BYTES = 512;
  private static final List<String> OF_PATH = List.of("user", "item", "claim", "basket", "entry");
  private static final List<String> OF_PURCHASE = List.of("user", "item", "quantity", "reference");
  private static final List<String> OF_REFUSAL =
      List.of("code", "item", "available", "held", "limit");

  /** Its path is left out, since nothing is known of what it holds. */
  static AccessLine ofStray(HttpServerRequest request, int status) {
    byte[] none = {};
    return new AccessLine(
        System.currentTimeMillis(),
        0,
        RequestIds.of(request),
        request.method().name(),
        null,
        "",
        "",
        null,
        none,
        status,
        none);
  }

  /** Returns about how much memory it keeps. */
  int bytes() {
    return OWN_BYTES
        + path.length()
        + request.length
        + response.length
        + (key == null ? 0 : key.length());
  }

  void write(JsonGenerator json) throws IOException {
    Json.time(json, "at", Instant.ofEpochMilli(atMillis));
    json.writeStringField("id", id);
    json.writeStringField("method", method);
    json.writeStringField("route", route == null ? null : route.template);
    json.writeNumberField("status", status);
    json.writeNumberField("ms", tookMillis);
    Json.ifSet(json, "by", caller.isEmpty() ? null : caller);
    Map<String, Object> fields = new LinkedHashMap<>();
    boolean ofCampaign = route != null && Route.Scope.of(route.template) == Route.Scope.CAMPAIGN;
    put(fields, "campaign", ofCampaign ? fromPath("id") : null);
    OF_PATH.forEach(name -> put(fields, name, fromPath(name)));
    JsonInput asked = parse(request);
    JsonInput answer = parse(response);
    if (ofCampaign) {
      put(fields, "key", key);
      OF_PURCHASE.forEach(name -> put(fields, name, asked.raw(name)));
      if (asked.raw("lines") instanceof List<?> lines) {
        Json.array(json, "lines", lines, AccessLine::basketLine);
      }
    }
    if (status >= 400) {
      OF_REFUSAL.forEach(name -> put(fields, name, answer.raw(name)));
    } else if (ofCampaign) {
      OF_PURCHASE.forEach(name -> put(fields, name, answer.raw(name)));
      put(fields, "item", answer.raw("prize"));
    }
    write(json, fields);
  }

  private static void basketLine(JsonGenerator json, Object line) throws IOException {
    Map<String, Object> fields = new LinkedHashMap<>();
    if (line instanceof Map<?, ?> given) {
      put(fields, "item", given.get("item"));
      put(fields, "quantity", given.get("quantity"));
    }
    write(json, fields);
  }

  private static void write(JsonGenerator json, Map<String, Object> fields) throws IOException {
    for (Map.Entry<String, Object> field : fields.entrySet()) {
      json.writeObjectField(field.getKey(), field.getValue());
    }
  }

  private static void put(Map<String, Object> fields, String name, @Nullable Object value) {
    if (value instanceof String text) {
      fields.putIfAbsent(name, text.substring(0, Math.min(text.length(), TEXT_CHARS_MAX)));
    } else if (value instanceof Integer || value instanceof Long) {
      // A user's id can be sent as digits, and must be found under one spelling.
      fields.putIfAbsent(
          name, name.equals("user") || name.equals("reference") ? value.toString() : value);
    }
  }

  private @Nullable String fromPath(String name) {
    try {
      return route != null && route.has(name)
          ? Urls.decode(name, route.param(path, name), false)
          : null;
    } catch (DoorbusterException brokenEncoding) {
      return null;
    }
  }

  private static JsonInput parse(byte[] body) {
    try {
      return JsonInput.parse(body);
    } catch (DoorbusterException notJson) {
      return JsonInput.of(Map.of());
    }
  }
}
