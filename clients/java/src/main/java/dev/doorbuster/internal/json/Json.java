package dev.doorbuster.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes JSON straight to bytes, with no tree in between. */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();
  private static final int QUOTED_CHARS_MAX = 80;

  /** Writes the fields of an object that is already open. */
  public interface Members {
    void write(JsonGenerator json) throws IOException;
  }

  /** Writes a value as the fields of an object that is already open. */
  public interface Writer<T> {
    void write(JsonGenerator json, T value) throws IOException;
  }

  private Json() {}

  /** Returns an object, in UTF-8. */
  public static byte[] object(Members members) {
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      json.writeStartObject();
      members.write(json);
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Writes a field that holds an object, or null. */
  public static <T> void object(
      JsonGenerator json, String name, @Nullable T value, Writer<T> writer) throws IOException {
    if (value == null) {
      json.writeNullField(name);
      return;
    }
    json.writeObjectFieldStart(name);
    writer.write(json, value);
    json.writeEndObject();
  }

  /** Writes a field that holds an array of objects. */
  public static <T> void array(JsonGenerator json, String name, List<T> values, Writer<T> writer)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (T value : values) {
      json.writeStartObject();
      writer.write(json, value);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** Writes a field that holds an array of strings. */
  public static void strings(JsonGenerator json, String name, List<String> values)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (String value : values) {
      json.writeString(value);
    }
    json.writeEndArray();
  }

  /** Writes a text, a number or a time, and leaves the field out for null. */
  public static void ifSet(JsonGenerator json, String name, @Nullable Object value)
      throws IOException {
    if (value != null) {
      json.writeObjectField(name, value instanceof Instant ? value.toString() : value);
    }
  }

  /** Writes a time in UTC, or null. */
  public static void time(JsonGenerator json, String name, @Nullable Instant time)
      throws IOException {
    json.writeStringField(name, time == null ? null : time.toString());
  }

  /** Returns 32 hex digits that stand for the bytes. */
  public static String digest(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  /** Returns the API's word for a constant, such as {@code paused_only}. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Makes a caller's text fit for a message: quoted, short and on one line. */
  public static String quote(String text) {
    return '"' + printable(text) + '"';
  }

  static String printable(String text) {
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .limit(QUOTED_CHARS_MAX)
        .map(
            c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE ? '?' : c)
        .forEach(out::appendCodePoint);
    return out.length() < text.length() ? out + "..." : out.toString();
  }
}
