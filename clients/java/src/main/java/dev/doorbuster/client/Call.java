package dev.doorbuster.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Campaign;
import dev.doorbuster.Claim;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Entry;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.UserRecords;
import dev.doorbuster.internal.json.Definitions;
import dev.doorbuster.internal.json.Json;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request, and how it may be repeated. It is filled in by one thread, and then only read. */
final class Call {
  enum Kind {
    /** Changes nothing, so a lost try means nothing. */
    READ,
    /** A repeat gets what a lost try did. */
    REPEATABLE,
    /** A repeat may be refused just because a lost try succeeded. */
    ONCE,
    /** A limiter's call. Its caller cannot wait, and a count too many does little harm. */
    HURRIED
  }

  final String method;
  final Kind kind;
  @Nullable String key;
  boolean lengthy;

  /** Where the body of a success goes, if it is a file. */
  @Nullable Path download;

  private final StringBuilder target;
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
  private byte @Nullable [] upload;

  Call(String method, Kind kind, String path) {
    this.method = method;
    this.kind = kind;
    this.target = new StringBuilder(path);
  }

  static Call get(String path) {
    return new Call("GET", Kind.READ, path);
  }

  static Call post(String path) {
    return new Call("POST", Kind.REPEATABLE, path);
  }

  static Call delete(String path) {
    return new Call("DELETE", Kind.ONCE, path);
  }

  /** Escapes a part of a path. Dots alone would lead to another route, however they are escaped. */
  static String part(String field, String text) {
    if ("..".startsWith(text)) {
      throw DoorbusterException.invalid(field, "%s cannot be part of a path", Inputs.quote(text));
    }
    return "/" + escape(text);
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  Call key(String key) {
    this.key = Inputs.key(key);
    return this;
  }

  /** Sets a field of the body, unless the value is null. */
  Call with(String name, @Nullable Object value) {
    if (value != null) {
      fields.put(name, value);
    }
    return this;
  }

  Call with(Map<String, ? extends @Nullable Object> more) {
    fields.putAll(more);
    return this;
  }

  /** The server adds the role and the name of the client's key. */
  Call with(Note note) {
    return with("reason", note.reason()).with("actor", note.actor());
  }

  Call body(byte[] bytes) {
    upload = bytes;
    return this;
  }

  Call lengthy() {
    lengthy = true;
    return this;
  }

  Call param(String name, @Nullable Object value) {
    if (value != null) {
      String text = value instanceof Enum<?> constant ? Json.word(constant) : value.toString();
      target
          .append(target.indexOf("?") < 0 ? '?' : '&')
          .append(name)
          .append('=')
          .append(escape(text));
    }
    return this;
  }

  /**
   * Sends every filter, so that the server refuses one that its list does not have. Each list calls
   * its own kind of state {@code state}.
   */
  Call page(Query query, Class<?> rows) {
    boolean filteredHere = rows == Campaign.class || rows == UserRecords.class;
    return param("after", query.after())
        .param("limit", query.limit())
        .param("user", query.user())
        .param("key", query.key())
        .param("reference", query.reference())
        .param("order", query.order())
        .param("item", query.item())
        .param(rows == Claim.class ? "state" : "claimState", query.state())
        .param(rows == Entry.class ? "state" : "entryState", query.entryState())
        .param(rows == Campaign.class ? "state" : "campaignState", query.campaignState())
        .param("liveFirst", query.liveFirst() ? true : null)
        .param("campaigns", filteredHere ? null : query.campaigns());
  }

  String target() {
    return target.toString();
  }

  byte[] body() {
    if (upload != null) {
      return upload;
    }
    return fields.isEmpty() && method.equals("GET")
        ? new byte[0]
        : Json.object(json -> Definitions.fields(json, fields));
  }

  /** Returns what the repeats of one change have in common. */
  String identity() {
    return method + " " + target + " " + key + "\n" + fields.get("user");
  }
}
