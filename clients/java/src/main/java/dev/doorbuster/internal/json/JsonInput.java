package dev.doorbuster.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.FieldSource;
import dev.doorbuster.limit.Rule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object from a caller, or from a server. Each getter checks the type, and throws {@code
 * invalid} with the field's whole path. A field that is null counts as absent.
 */
public final class JsonInput implements FieldSource {
  private static final int DEPTH_MAX = 32;

  /** Bounds a body's memory, with room for 10,000 items that have every field. */
  private static final int TOKENS_MAX = 800_000;

  /** Refuses whatever two parsers could read differently. */
  private static final ObjectReader READER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(DEPTH_MAX)
                          .maxTokenCount(TOKENS_MAX)
                          .build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build()
          .readerFor(Object.class);

  private static final ObjectReader ANSWER_READER =
      new JsonMapper()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.USE_LONG_FOR_INTS)
          .readerFor(Map.class);

  private final boolean answer;
  private final String path;
  private final Map<String, @Nullable Object> values;
  private final List<String> alsoKnown;

  private JsonInput(
      boolean answer, String path, Map<String, @Nullable Object> values, String... alsoKnown) {
    this.answer = answer;
    this.path = path;
    this.values = values;
    this.alsoKnown = List.of(alsoKnown);
  }

  /** Reads a body. An empty one is an object with no fields. */
  public static JsonInput parse(byte[] body) {
    JsonInput none = new JsonInput(false, "", Map.of());
    if (body.length == 0) {
      return none;
    }
    try {
      // Jackson's own decoder reads overlong forms, so two strings of bytes could become one user.
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
      Object value = READER.readValue(text.startsWith("\uFEFF") ? text.substring(1) : text);
      return new JsonInput(false, "", none.nested("body", value).values);
    } catch (CharacterCodingException e) {
      throw none.invalid("body", "is not valid UTF-8");
    } catch (MismatchedInputException e) {
      throw none.invalid("body", "must be one object, with no more JSON after it");
    } catch (JsonProcessingException e) {
      throw unreadable(e);
    } catch (NumberFormatException e) {
      throw none.invalid("body", "has a number whose exponent is too large");
    }
  }

  /** Reads a server's answer, which may be of any size and have fields that are not known here. */
  public static JsonInput ofAnswer(byte[] body) {
    try {
      return of(body.length == 0 ? Map.of() : ANSWER_READER.<Map<String, Object>>readValue(body));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns an answer with these fields. */
  public static JsonInput of(Map<String, Object> fields) {
    return new JsonInput(true, "", Collections.unmodifiableMap(fields));
  }

  /** Keeps the place and the cause, and drops the advice meant for Jackson's own users. */
  private static DoorbusterException unreadable(JsonProcessingException e) {
    String cause = e.getOriginalMessage();
    if (cause.startsWith("Duplicate field") && e.getProcessor() instanceof JsonParser parser) {
      String name = parser.getParsingContext().getCurrentName();
      return DoorbusterException.invalid(Json.printable(name), "is a duplicate field");
    }
    if (e instanceof StreamConstraintsException) {
      return DoorbusterException.invalid(
          "body", "is too complex: " + cause.replaceFirst(", from `.*`", ""));
    }
    JsonLocation at = e.getLocation();
    return DoorbusterException.invalid(
        "body",
        "is not valid JSON"
            + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr())
            + (": " + Json.printable(cause.split(":| \\(for | \\(start marker", 2)[0])));
  }

  /** Returns the same object, with fields that {@link #only} lets pass since others read them. */
  public JsonInput allowing(String... names) {
    return new JsonInput(answer, path, values, names);
  }

  @Override
  public void only(String... names) {
    List<String> known = Arrays.asList(names);
    for (String name : values.keySet()) {
      if (!answer && !known.contains(name) && !alsoKnown.contains(name)) {
        throw invalid(
            Json.printable(name),
            "is an unknown field; known here are "
                + String.join(", ", Stream.concat(known.stream(), alsoKnown.stream()).toList()));
      }
    }
  }

  @Override
  public List<String> names() {
    return values.keySet().stream().filter(name -> values.get(name) != null).toList();
  }

  /** Returns a value as it was parsed: a map, a list, a text, a number or a boolean. */
  public @Nullable Object raw(String name) {
    return values.get(name);
  }

  /** Tells whether the field is there, if only as null. */
  public boolean mentions(String name) {
    return values.containsKey(name);
  }

  /** Returns the value that a getter gave, or throws that the field is missing. */
  public static <T> T required(String name, @Nullable T value) {
    if (value == null) {
      throw DoorbusterException.invalid(name, "is missing");
    }
    return value;
  }

  @Override
  public @Nullable String text(String name) {
    return typed(name, String.class, "a string");
  }

  /** Returns a string, for which a JSON integer can stand: shops often number their users. */
  public @Nullable String textOrDigits(String name) {
    Object value = values.get(name);
    return value instanceof Number && !(value instanceof BigDecimal)
        ? value.toString()
        : typed(name, String.class, "a string or an integer");
  }

  /** Returns a {@link #textOrDigits} that must be there: a user, or a limiter's key. */
  public String user(String name) {
    return required(name, textOrDigits(name));
  }

  @Override
  public @Nullable Long whole(String name) {
    Object value = values.get(name);
    if (value instanceof Integer || value instanceof Long) {
      return ((Number) value).longValue();
    }
    BigDecimal number = decimal(name);
    if (number == null) {
      return null;
    }
    // Checked first, since an exponent can stand for a billion digits.
    if (number.abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw invalid(name, Json.printable(number.toString()) + " is too large");
    }
    if (number.stripTrailingZeros().scale() > 0) {
      throw invalid(name, Json.printable(number.toString()) + " is not a whole number");
    }
    return number.longValueExact();
  }

  public long whole(String name, long otherwise) {
    Long value = whole(name);
    return value == null ? otherwise : value;
  }

  @Override
  public @Nullable BigDecimal decimal(String name) {
    Number number = typed(name, Number.class, "a number");
    return number == null
        ? null
        : number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString());
  }

  @Override
  public boolean flag(String name, boolean otherwise) {
    return Objects.requireNonNullElse(typed(name, Boolean.class, "true or false"), otherwise);
  }

  @Override
  public <E extends Enum<E>> E choice(String name, E otherwise) {
    String word = text(name);
    return word == null
        ? otherwise
        : Values.choice(word, otherwise.getDeclaringClass()).orThrow(path + name);
  }

  @Override
  public @Nullable Duration duration(String name) {
    String text = typed(name, String.class, "a string such as \"15m\"");
    return text == null ? null : Values.duration(text).orThrow(path + name);
  }

  /** Returns a time; one with no offset is read in the zone. */
  @Override
  public @Nullable Instant time(String name, ZoneId zone) {
    String text = text(name);
    return text == null ? null : Values.time(text, zone).orThrow(path + name);
  }

  @Override
  public @Nullable ZoneId zone(String name) {
    String text = text(name);
    return text == null ? null : Values.zone(text).orThrow(path + name);
  }

  @Override
  public @Nullable Rule rule(String name) {
    return object(name, PolicyJson::read);
  }

  @Override
  public <T> @Nullable T object(String name, Function<FieldSource, T> reader) {
    Object value = values.get(name);
    return value == null ? null : nested(name, value).read(reader);
  }

  @Override
  public <T> List<T> objects(String name, Function<FieldSource, T> reader) {
    List<?> array = typed(name, List.class, "an array");
    List<T> objects = new ArrayList<>();
    for (int i = 0; array != null && i < array.size(); i++) {
      objects.add(nested(name + "[" + i + "]", array.get(i)).read(reader));
    }
    return objects;
  }

  @Override
  public List<String> texts(String name) {
    List<?> array = typed(name, List.class, "an array of strings");
    List<String> texts = new ArrayList<>();
    for (int i = 0; array != null && i < array.size(); i++) {
      if (!(array.get(i) instanceof String text)) {
        throw invalid(name + "[" + i + "]", "must be a string, not " + describe(array.get(i)));
      }
      texts.add(text);
    }
    return texts;
  }

  /** Returns {@code identities}, whose values are read like a user. Errors never quote one. */
  public Map<String, String> identities() {
    Object given = values.get("identities");
    if (given == null) {
      return Map.of();
    }
    if (!(given instanceof Map)) {
      throw invalid("identities", "must be an object, such as {\"device\": \"d-17\"}");
    }
    JsonInput identities = nested("identities", given);
    Map<String, String> byName = new HashMap<>();
    identities.names().forEach(name -> byName.put(name, identities.user(name)));
    return byName;
  }

  /**
   * Applies a merge patch (RFC 7396). Its nulls stay in the result, where they read as absent, so
   * that a misspelt field is still refused.
   */
  public JsonInput patchedWith(JsonInput patch) {
    Map<String, @Nullable Object> merged = new LinkedHashMap<>(values);
    patch.values.forEach(
        (name, value) -> {
          Object old = values.get(name);
          merged.put(
              name,
              old instanceof Map && value instanceof Map
                  ? nested(name, old).patchedWith(nested(name, value)).values
                  : value);
        });
    return new JsonInput(answer, path, merged);
  }

  /** Returns the merge patch that makes this of an older object. */
  Map<String, @Nullable Object> differenceFrom(JsonInput old) {
    Map<String, @Nullable Object> patch = new LinkedHashMap<>();
    old.values.keySet().forEach(name -> patch.put(name, null));
    values.forEach(
        (name, value) -> {
          Object before = old.values.get(name);
          if (Objects.equals(value, before)) {
            patch.remove(name);
          } else if (before instanceof Map && value instanceof Map) {
            patch.put(name, nested(name, value).differenceFrom(nested(name, before)));
          } else {
            patch.put(name, value);
          }
        });
    return patch;
  }

  /** Runs a reader, and puts this object's path before the field that the library's checks name. */
  private <T> T read(Function<FieldSource, T> reader) {
    try {
      return reader.apply(this);
    } catch (DoorbusterException e) {
      String field = e.field();
      if (field == null || field.startsWith(path)) {
        throw e;
      }
      throw invalid(field, e.getMessage().substring(field.length() + 1));
    }
  }

  public DoorbusterException invalid(String name, String problem) {
    return DoorbusterException.invalid(path + name, problem);
  }

  @SuppressWarnings("unchecked") // The parser makes no other kind of map.
  private JsonInput nested(String name, @Nullable Object value) {
    if (!(value instanceof Map)) {
      throw invalid(name, "must be an object, not " + describe(value));
    }
    return new JsonInput(answer, path + name + ".", (Map<String, @Nullable Object>) value);
  }

  private <T> @Nullable T typed(String name, Class<T> type, String expected) {
    Object value = values.get(name);
    if (value != null && !type.isInstance(value)) {
      throw invalid(name, "must be " + expected + ", not " + describe(value));
    }
    return type.cast(value);
  }

  private static String describe(@Nullable Object value) {
    if (value instanceof String text) {
      return "the string " + Json.quote(text);
    }
    return value instanceof Map
        ? "an object"
        : value instanceof List ? "an array" : Json.printable(String.valueOf(value));
  }
}
