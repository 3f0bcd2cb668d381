package dev.doorbuster.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.doorbuster.DoorbusterException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON object into maps, lists, strings, booleans and exact numbers. It refuses whatever
 * two parsers could read differently, and whatever would take much more memory than its text.
 */
final class StrictParser {
  private static final int DEPTH_MAX = 32;

  /** Room for 10,000 items with every field, and to say so when there are a few too many. */
  private static final int VALUES_MAX = 100_000;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();

  private final JsonParser parser;
  private int values;

  private StrictParser(JsonParser parser) {
    this.parser = parser;
  }

  static Map<String, @Nullable Object> parse(byte[] body) {
    checkUtf8(body);
    // Some Windows tools put a byte order mark before UTF-8.
    int start =
        body.length >= 3
                && body[0] == (byte) 0xEF
                && body[1] == (byte) 0xBB
                && body[2] == (byte) 0xBF
            ? 3
            : 0;
    try (JsonParser parser = FACTORY.createParser(body, start, body.length - start)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw DoorbusterException.invalid("body", "must be a JSON object");
      }
      Map<String, @Nullable Object> object = new StrictParser(parser).object(1);
      if (parser.nextToken() != null) {
        throw DoorbusterException.invalid("body", "has more JSON after the end of its object");
      }
      return object;
    } catch (JsonProcessingException e) {
      throw DoorbusterException.invalid("body", "is not valid JSON" + describe(e));
    } catch (NumberFormatException e) {
      throw DoorbusterException.invalid("body", "has a number whose exponent is too large");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, @Nullable Object> object(int depth) throws IOException {
    Map<String, @Nullable Object> object = new LinkedHashMap<>(8);
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (object.containsKey(name)) {
        throw DoorbusterException.invalid(Json.printable(name), "is a duplicate field");
      }
      object.put(name, value(parser.nextToken(), depth));
    }
    return object;
  }

  private List<@Nullable Object> array(int depth) throws IOException {
    List<@Nullable Object> array = new ArrayList<>();
    for (JsonToken token = parser.nextToken();
        token != JsonToken.END_ARRAY;
        token = parser.nextToken()) {
      array.add(value(token, depth));
    }
    return array;
  }

  private @Nullable Object value(JsonToken token, int depth) throws IOException {
    if (++values > VALUES_MAX) {
      throw DoorbusterException.invalid(
          "body", "has more than " + VALUES_MAX + " values; a campaign takes at most 10000 items");
    }
    if (token.isStructStart() && depth == DEPTH_MAX) {
      throw DoorbusterException.invalid("body", "is nested more than " + DEPTH_MAX + " deep");
    }
    return switch (token) {
      case START_OBJECT -> object(depth + 1);
      case START_ARRAY -> array(depth + 1);
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT -> parser.getNumberValue();
      case VALUE_NUMBER_FLOAT -> parser.getDecimalValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  /** Jackson reads overlong forms, so two different strings of bytes could become one user. */
  private static void checkUtf8(byte[] body) {
    int bits = 0;
    for (byte b : body) {
      bits |= b;
    }
    if (bits < 0) {
      try {
        UTF_8.newDecoder().decode(ByteBuffer.wrap(body));
      } catch (CharacterCodingException e) {
        throw DoorbusterException.invalid("body", "is not valid UTF-8");
      }
    }
  }

  /** Keeps the place and the cause, and drops the advice meant for Jackson's own users. */
  private static String describe(JsonProcessingException e) {
    JsonLocation place = e.getLocation();
    String cause =
        String.valueOf(e.getOriginalMessage()).split(":| \\(for | \\(start marker|, from `", 2)[0];
    return (place == null
            ? ""
            : " at line " + place.getLineNr() + ", column " + place.getColumnNr())
        + ": "
        + Json.printable(cause);
  }
}
