package dev.doorbuster.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.JsonInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON body with {@code codes}. They are streamed, as there may be a million, and no error quotes
 * the body.
 */
final class CodeBody {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final Pattern START =
      Pattern.compile("\uFEFF?\\s*(?:\\{\\s*[\"}]|\\[\\s*[\"\\]])");
  private static final int START_BYTES = 256;

  private final byte[] body;
  private final Map<String, @Nullable Object> others = new HashMap<>();
  private boolean hasCodes;

  /** Checks the whole body, which may have these fields beside the codes. */
  CodeBody(byte[] body, String... known) {
    this.body = body;
    try (JsonParser json = open()) {
      boolean object = json.nextToken() == JsonToken.START_OBJECT;
      for (String name = json.nextFieldName();
          object && name != null;
          name = json.nextFieldName()) {
        JsonToken value = json.nextToken();
        if (name.equals("codes") && value != JsonToken.VALUE_NULL) {
          checkCodes(json);
        } else if (List.of(known).contains(name) && value.isScalarValue()) {
          others.put(
              name,
              value.isNumeric()
                  ? json.getNumberValueExact()
                  : value == JsonToken.VALUE_NULL ? null : json.getText());
        } else if (!name.equals("codes")) {
          throw DoorbusterException.invalid(
              "body", "may have only codes, and a plain value for " + String.join(", ", known));
        }
      }
      if (!object || json.nextToken() != null) {
        throw DoorbusterException.invalid(
            "body", "must be one object, such as {\"codes\": [\"A-1\"]}");
      }
    } catch (IOException | NumberFormatException quotesTheBody) {
      throw DoorbusterException.invalid("body", "is not valid JSON in UTF-8, with each name once");
    }
  }

  /** Tells JSON from a file, by its content. */
  static boolean isJson(byte[] body) {
    return START
        .matcher(new String(body, 0, Math.min(body.length, START_BYTES), UTF_8))
        .lookingAt();
  }

  private JsonParser open() throws IOException {
    int mark = new String(body, 0, Math.min(body.length, 3), UTF_8).equals("\uFEFF") ? 3 : 0;
    return JSON.createParser(
        new InputStreamReader(
            new ByteArrayInputStream(body, mark, body.length - mark), UTF_8.newDecoder()));
  }

  private void checkCodes(JsonParser json) throws IOException {
    if (json.currentToken() != JsonToken.START_ARRAY) {
      throw DoorbusterException.invalid("codes", "must be an array of strings");
    }
    for (int i = 0; json.nextToken() != JsonToken.END_ARRAY; i++) {
      if (json.currentToken() != JsonToken.VALUE_STRING) {
        throw DoorbusterException.invalid("codes[" + i + "]", "must be a string");
      }
      json.finishToken();
    }
    hasCodes = true;
  }

  boolean hasCodes() {
    return hasCodes;
  }

  JsonInput others() {
    return JsonInput.of(others);
  }

  /** Starts a pass over the codes. */
  Stream<String> codes() {
    if (!hasCodes) {
      throw DoorbusterException.invalid("codes", "is missing");
    }
    try {
      JsonParser json = open();
      while (json.nextToken() != JsonToken.START_ARRAY) {
        // No other field can hold an array.
      }
      return Stream.generate(() -> next(json)).takeWhile(Optional::isPresent).map(Optional::get);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<String> next(JsonParser json) {
    try {
      return Optional.ofNullable(json.nextTextValue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
