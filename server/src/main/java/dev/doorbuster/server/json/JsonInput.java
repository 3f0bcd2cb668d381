package dev.doorbuster.server.json;

import dev.doorbuster.DoorbusterException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object from a caller. Each getter checks the type, and throws {@code invalid} with the
 * field's whole path. A field that is null counts as absent.
 */
public final class JsonInput {
  private final String path;
  private final Map<String, @Nullable Object> values;

  private JsonInput(String path, Map<String, @Nullable Object> values) {
    this.path = path;
    this.values = values;
  }

  /** Reads a body. An empty one is an object with no fields. */
  public static JsonInput parse(byte[] body) {
    return new JsonInput("", body.length == 0 ? new HashMap<>() : StrictParser.parse(body));
  }

  /** Refuses any field but these. */
  public JsonInput only(String... names) {
    return only(Arrays.asList(names));
  }

  /** Refuses any field but these. */
  public JsonInput only(List<String> names) {
    for (String name : values.keySet()) {
      if (!names.contains(name)) {
        throw invalid(
            Json.printable(name),
            "is an unknown field; known here are " + String.join(", ", names));
      }
    }
    return this;
  }

  /** Tells whether the field is there, if only as null. */
  public boolean mentions(String name) {
    return values.containsKey(name);
  }

  /** Returns the value that a getter gave, or throws that the field is missing. */
  public <T> T required(String name, @Nullable T value) {
    if (value == null) {
      throw invalid(name, "is missing");
    }
    return value;
  }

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

  public @Nullable BigDecimal decimal(String name) {
    Number number = typed(name, Number.class, "a number");
    return number == null
        ? null
        : number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString());
  }

  /** Returns a boolean that is false unless given. */
  public boolean flag(String name) {
    return Objects.equals(typed(name, Boolean.class, "true or false"), true);
  }

  public <E extends Enum<E>> E choice(String name, E otherwise) {
    String word = text(name);
    return word == null
        ? otherwise
        : Values.choice(word, otherwise.getDeclaringClass()).orThrow(path + name);
  }

  public @Nullable Duration duration(String name) {
    String text = typed(name, String.class, "a string such as \"15m\"");
    return text == null ? null : Values.duration(text).orThrow(path + name);
  }

  /** Returns a time; one with no offset is read in the zone. */
  public @Nullable Instant time(String name, ZoneId zone) {
    String text = text(name);
    return text == null ? null : Values.time(text, zone).orThrow(path + name);
  }

  public @Nullable JsonInput object(String name) {
    Object value = values.get(name);
    return value == null ? null : nested(name, value);
  }

  /** Returns the objects in an array, and none if it is absent. */
  public List<JsonInput> objects(String name) {
    List<?> array = typed(name, List.class, "an array");
    List<JsonInput> objects = new ArrayList<>();
    for (int i = 0; array != null && i < array.size(); i++) {
      objects.add(nested(name + "[" + i + "]", array.get(i)));
    }
    return objects;
  }

  /** Returns the strings in an array. */
  public @Nullable List<String> texts(String name) {
    List<?> array = typed(name, List.class, "an array of strings");
    if (array == null) {
      return null;
    }
    List<String> texts = new ArrayList<>();
    for (Object value : array) {
      if (!(value instanceof String text)) {
        throw invalid(name + "[" + texts.size() + "]", "must be a string, not " + describe(value));
      }
      texts.add(text);
    }
    return texts;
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
    return new JsonInput(path, merged);
  }

  /** Runs the library's own checks, and puts this object's path before the field that they name. */
  public <T> T checked(Supplier<T> checks) {
    try {
      return checks.get();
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
    return new JsonInput(path + name + ".", (Map<String, @Nullable Object>) value);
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
