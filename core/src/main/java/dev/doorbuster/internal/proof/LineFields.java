package dev.doorbuster.internal.proof;

import com.fasterxml.jackson.databind.JsonNode;
import dev.doorbuster.Inputs;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object from a proof. A field that is missing or of the wrong type makes it wrong. */
final class LineFields {
  /** Far above any real count, and low enough that no sum of two overflows. */
  private static final long NUMBER_MAX = 1L << 53;

  private static final int ID_CHARS_MAX = 128;
  private static final int SENTENCE_CHARS_MAX = 1_000;
  private static final int DURATION_DAYS_MAX = 36_600;

  /** No list of tags, tiers or limits is longer. */
  static final int NAMES_MAX = 16;

  private final JsonNode node;

  LineFields(JsonNode node, String what) {
    if (!node.isObject()) {
      throw new Wrong(what + " is not a JSON object");
    }
    this.node = node;
  }

  JsonNode json() {
    return node;
  }

  /** Tells whether a field is set. What version 2 added is left out where it is not. */
  boolean has(String name) {
    return node.hasNonNull(name);
  }

  List<String> fieldNames() {
    List<String> names = new ArrayList<>();
    node.fieldNames().forEachRemaining(names::add);
    return names;
  }

  /** Returns a short list of ids, which is empty if it is left out. */
  Set<String> names(String name) {
    if (!has(name)) {
      return Set.of();
    }
    JsonNode list = node.get(name);
    Set<String> names = new HashSet<>();
    list.forEach(element -> names.add(isText(element, ID_CHARS_MAX) ? element.textValue() : ""));
    if (!list.isArray() || list.size() > NAMES_MAX || names.contains("")) {
      throw notA(name, "a short list of ids");
    }
    return names;
  }

  boolean flag(String name, boolean ifLeftOut) {
    if (has(name) && !node.get(name).isBoolean()) {
      throw notA(name, "true or false");
    }
    return has(name) ? node.get(name).booleanValue() : ifLeftOut;
  }

  /** Tells whether a field that can have only one value is set. */
  boolean says(String name, String value) {
    if (has(name) && !text(name).equals(value)) {
      throw notA(name, show(value));
    }
    return has(name);
  }

  LineFields object(String name) {
    return new LineFields(present(name), name);
  }

  List<LineFields> objects(String name) {
    if (!present(name).isArray()) {
      throw notA(name, "a list");
    }
    List<LineFields> all = new ArrayList<>();
    node.get(name).forEach(element -> all.add(new LineFields(element, "an entry of " + name)));
    return all;
  }

  String text(String name) {
    return text(name, ID_CHARS_MAX);
  }

  String sentence(String name) {
    return text(name, SENTENCE_CHARS_MAX);
  }

  private String text(String name, int charsMax) {
    if (!isText(present(name), charsMax)) {
      throw notA(name, "a short text");
    }
    return node.get(name).textValue();
  }

  /** The formulas join texts with line breaks, so one inside a text could stand for two. */
  private static boolean isText(JsonNode value, int charsMax) {
    return value.isTextual()
        && value.textValue().length() <= charsMax
        && value.textValue().chars().noneMatch(Character::isISOControl);
  }

  @Nullable String textOrNull(String name) {
    return present(name).isNull() ? null : text(name);
  }

  long signed(String name) {
    JsonNode value = present(name);
    if (!value.isIntegralNumber() || Math.abs(value.doubleValue()) > NUMBER_MAX) {
      throw notA(name, "a whole number");
    }
    return value.longValue();
  }

  long count(String name) {
    long count = signed(name);
    if (count < 0) {
      throw notA(name, "a count");
    }
    return count;
  }

  long positive(String name) {
    long count = signed(name);
    if (count < 1) {
      throw notA(name, "above 0");
    }
    return count;
  }

  long millis(String name) {
    Duration duration = parsed(name, "a duration", Duration::parse);
    if (duration.isNegative()
        || duration.toDays() > DURATION_DAYS_MAX
        || duration.toMillis() == 0) {
      throw notA(name, "a duration");
    }
    return duration.toMillis();
  }

  @Nullable Long countOrNull(String name) {
    return present(name).isNull() ? null : count(name);
  }

  /** Returns a probability as the number of rolls that it owns. None owns no roll. */
  int billionths(String name) {
    JsonNode value = present(name);
    if (value.isNull()) {
      return 0;
    }
    BigDecimal share = value.decimalValue().stripTrailingZeros();
    if (!value.isNumber()
        || share.signum() < 0
        || share.compareTo(BigDecimal.ONE) > 0
        || share.scale() > 9) {
      throw notA(name, "a decimal from 0 to 1, of up to nine places");
    }
    return share.movePointRight(9).intValueExact();
  }

  Instant time(String name) {
    Instant time = parsed(name, "a time", Instant::parse);
    if (Math.abs(time.getEpochSecond()) > NUMBER_MAX / 1_000) {
      throw notA(name, "a time");
    }
    return time.truncatedTo(ChronoUnit.MILLIS);
  }

  <T> T parsed(String name, String what, Function<String, T> parser) {
    try {
      return parser.apply(text(name));
    } catch (DateTimeException | ArithmeticException | IllegalArgumentException e) {
      throw notA(name, what);
    }
  }

  /** Checks a text against what the replay worked out. */
  void expectText(String name, @Nullable String expected) {
    String found = textOrNull(name);
    if (!Objects.equals(found, expected)) {
      throw differs(name, show(found), show(expected));
    }
  }

  /** Checks a number against what the replay worked out. */
  void expectCount(String name, @Nullable Long expected) {
    Long found = countOrNull(name);
    if (!Objects.equals(found, expected)) {
      throw differs(name, found, expected);
    }
  }

  static String show(@Nullable String text) {
    return text == null ? "null" : Inputs.quote(text);
  }

  private static Wrong differs(String name, @Nullable Object found, @Nullable Object expected) {
    return new Wrong(name + " is " + found + ", but the replay gives " + expected);
  }

  private JsonNode present(String name) {
    JsonNode value = node.get(name);
    if (value == null) {
      throw new Wrong(name + " is missing");
    }
    return value;
  }

  private Wrong notA(String name, String what) {
    JsonNode value = node.get(name);
    return new Wrong(
        name + " " + show(value.isTextual() ? value.textValue() : "" + value) + " is not " + what);
  }
}
