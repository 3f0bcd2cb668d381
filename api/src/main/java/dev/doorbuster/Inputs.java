package dev.doorbuster;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rules for what callers send, which the library and the client share. Each check returns its
 * value, or throws {@code invalid}. It is public for their sake, and may change in any release.
 */
public final class Inputs {
  public static final int ID_CHARS_MAX = 64;
  public static final int TEXT_BYTES_MAX = 128;
  public static final int QUANTITY_MAX = 1_000_000;
  public static final long STOCK_MAX = 1_000_000_000_000L;
  public static final int ITEMS_MAX = 10_000;
  public static final int PAGE_ROWS_MAX = 1_000;
  public static final int DAYS_MAX = 366;
  public static final int TIERS_MAX = 16;
  public static final int IDENTITIES_MAX = 4;
  public static final int CODE_BYTES_MAX = 512;
  public static final int NAME_CHARS_MAX = 200;
  public static final int REASON_CHARS_MAX = 500;

  private static final Instant TIME_MAX = Instant.parse("9999-12-31T23:59:59Z");

  private Inputs() {}

  /** Checks the id of an item. It is a segment of a path, where dots alone mean something else. */
  public static String item(String field, @Nullable String value) {
    String id = text(field, value);
    if (id.equals(".") || id.equals("..")) {
      throw DoorbusterException.invalid(field, "cannot be %s", quote(id));
    }
    return id;
  }

  /** Checks the id of a campaign, a policy, a subscription, a tag or a limit. */
  public static String id(String field, @Nullable String value) {
    String id = present(field, value);
    if (!isId(id)) {
      throw DoorbusterException.invalid(
          field,
          "%s must be 1 to 64 of A-Z a-z 0-9 . _ - and start with a letter or a digit",
          quote(id));
    }
    return id;
  }

  public static boolean isId(String id) {
    boolean good = id.length() <= ID_CHARS_MAX;
    for (int i = 0; good && i < id.length(); i++) {
      char c = id.charAt(i);
      good =
          (c >= 'a' && c <= 'z')
              || (c >= '0' && c <= '9')
              || (c >= 'A' && c <= 'Z')
              || (i > 0 && (c == '.' || c == '_' || c == '-'));
    }
    return good;
  }

  /** Checks a user, a limiter's key, a reference or an actor. */
  public static String text(String field, @Nullable String value) {
    String text = present(field, value);
    int bytes = utf8Length(field, text, false);
    if (bytes > TEXT_BYTES_MAX) {
      throw DoorbusterException.invalid(
          field, "is %s bytes of UTF-8; the most is %s", bytes, TEXT_BYTES_MAX);
    }
    if (isSpace(text.charAt(0)) || isSpace(text.charAt(text.length() - 1))) {
      throw DoorbusterException.invalid(field, "%s starts or ends with a space", quote(text));
    }
    return text;
  }

  public static <T> T required(String field, @Nullable T value) {
    if (value == null) {
      throw DoorbusterException.invalid(field, "is missing");
    }
    return value;
  }

  public static @Nullable String reference(@Nullable String value) {
    return value == null ? null : text("reference", value);
  }

  /** Checks a list of ids that must all differ. */
  public static List<String> ids(String field, Collection<String> values, int countMax) {
    if (values.size() > countMax) {
      throw DoorbusterException.invalid(
          field, "would number %s; the most is %s", values.size(), countMax);
    }
    Set<String> seen = new HashSet<>();
    for (String value : values) {
      if (!seen.add(id(field, value))) {
        throw DoorbusterException.invalid(field, "have the id %s twice", quote(value));
      }
    }
    return List.copyOf(values);
  }

  /** Checks a request's identities. No message quotes one, since a message may be logged. */
  public static Map<String, String> identities(Map<String, String> values) {
    for (String name : ids("identities", values.keySet(), IDENTITIES_MAX)) {
      String field = "identities." + name;
      String value = present(field, values.get(name));
      if (name.equals(Limit.USER)) {
        throw DoorbusterException.invalid(field, "is the request's own user: leave it out");
      }
      if (isSpace(value.charAt(0)) || isSpace(value.charAt(value.length() - 1))) {
        throw DoorbusterException.invalid(field, "starts or ends with a space");
      }
      text(field, value);
    }
    return Map.copyOf(values);
  }

  /** Checks odds, and returns them without trailing zeros. */
  public static BigDecimal probability(String field, BigDecimal value) {
    if (value.signum() < 0 || value.compareTo(BigDecimal.ONE) > 0) {
      throw DoorbusterException.invalid(field, "%s is not between %s and %s", value, 0, 1);
    }
    BigDecimal exact = value.stripTrailingZeros();
    if (exact.scale() > 9) {
      // Written out as it was typed, unless its exponent would make that endless.
      boolean tiny = exact.scale() - exact.precision() > 40;
      String rounded =
          tiny ? "0" : exact.setScale(9, RoundingMode.DOWN).stripTrailingZeros().toPlainString();
      throw DoorbusterException.invalid(
          field,
          "%s has %s decimal places; the most is 9: send %s",
          tiny ? exact : exact.toPlainString(),
          exact.scale(),
          rounded);
    }
    return exact;
  }

  /** Checks one line of free text, of up to 500 characters. An empty one is none. */
  public static @Nullable String line(String field, @Nullable String value) {
    return prose(field, value, REASON_CHARS_MAX, false);
  }

  /** Checks a code. No message quotes it. */
  public static String code(String field, @Nullable String value) {
    String code = present(field, value);
    int bytes = utf8Length(field, code, true);
    if (bytes > CODE_BYTES_MAX) {
      throw DoorbusterException.invalid(
          field, "is %s bytes of UTF-8; the most is %s", bytes, CODE_BYTES_MAX);
    }
    return code;
  }

  /** Checks an idempotency key. */
  public static String key(@Nullable String value) {
    String key = present("key", value);
    boolean good = key.length() <= TEXT_BYTES_MAX;
    for (int i = 0; good && i < key.length(); i++) {
      good = key.charAt(i) >= ' ' && key.charAt(i) <= '~';
    }
    if (!good) {
      throw DoorbusterException.invalid(
          "key", "(the idempotency key) must be 1 to 128 printable ASCII characters");
    }
    return key;
  }

  /** Checks a name for people to read. An empty one is none. */
  public static @Nullable String name(@Nullable String value) {
    return prose("name", value, NAME_CHARS_MAX, false);
  }

  /** Checks the reason for a change, which may have several lines. An empty one is none. */
  public static @Nullable String reason(@Nullable String value) {
    return prose("reason", value, REASON_CHARS_MAX, true);
  }

  /** Checks a quantity, a cost or a count of chances. */
  public static int quantity(String field, long value) {
    return (int) range(field, value, 1, QUANTITY_MAX);
  }

  /** Checks a change of stock. */
  static long delta(long value) {
    if (range("delta", value, -STOCK_MAX, STOCK_MAX) == 0) {
      throw DoorbusterException.invalid("delta", "is 0, which would change nothing");
    }
    return value;
  }

  /** Checks a limit, where null is unlimited. */
  public static @Nullable Long limit(String field, @Nullable Long value) {
    if (value != null && value == 0) {
      throw DoorbusterException.invalid(field, "is 0: give 1 or more, or leave it out for none");
    }
    return value == null ? null : range(field, value, 1, STOCK_MAX);
  }

  public static long range(String field, long value, long min, long max) {
    if (value < min || value > max) {
      throw DoorbusterException.invalid(field, "%s is not between %s and %s", value, min, max);
    }
    return value;
  }

  /** Checks a time, and cuts it to the millisecond that the ledger keeps. */
  public static @Nullable Instant time(String field, @Nullable Instant value) {
    if (value != null && (value.isBefore(Instant.EPOCH) || value.isAfter(TIME_MAX))) {
      throw DoorbusterException.invalid(field, "%s is not in the years 1970 to 9999", value);
    }
    return value == null ? null : Instant.ofEpochMilli(value.toEpochMilli());
  }

  /** Checks a length of time, in whole milliseconds from one up to the given number of days. */
  public static Duration duration(String field, Duration value, int daysMax) {
    if (value.compareTo(Duration.ofMillis(1)) < 0
        || value.compareTo(Duration.ofDays(daysMax)) > 0
        || !value.equals(Duration.ofMillis(value.toMillis()))) {
      throw DoorbusterException.invalid(
          field, "%s must be whole milliseconds, from 1 ms to %s days", value, daysMax);
    }
    return value;
  }

  /** Returns a caller's text made fit for a message or a log: quoted, short and on one line. */
  public static String quote(String text) {
    StringBuilder out = new StringBuilder("\"");
    text.codePoints().limit(80).forEach(c -> out.appendCodePoint(printable(c) ? c : '?'));
    return out.append(text.codePointCount(0, text.length()) > 80 ? "...\"" : "\"").toString();
  }

  private static boolean printable(int c) {
    return !Character.isISOControl(c) && Character.getType(c) != Character.SURROGATE;
  }

  private static @Nullable String prose(
      String field, @Nullable String value, int charsMax, boolean lines) {
    if (value == null || value.isEmpty()) {
      return null;
    }
    if (utf8Length(field, value, lines) > charsMax
        && value.codePointCount(0, value.length()) > charsMax) {
      throw DoorbusterException.invalid(field, "is longer than %s characters", charsMax);
    }
    return value;
  }

  private static String present(String field, @Nullable String value) {
    String text = required(field, value);
    if (text.isEmpty()) {
      throw DoorbusterException.invalid(field, "is empty");
    }
    return text;
  }

  private static boolean isSpace(char c) {
    return c == ' ' || (c > 127 && Character.isSpaceChar(c));
  }

  private static int utf8Length(String field, String text, boolean lines) {
    int bytes = 0;
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c >= ' ' && c <= '~') {
        bytes++;
      } else if (printable(c) || (lines && (c == '\n' || c == '\r' || c == '\t'))) {
        bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
      } else {
        // Half a surrogate pair would be stored as "?", and two users would become one.
        String point = String.format("U+%04X", c);
        throw Character.isISOControl(c)
            ? DoorbusterException.invalid(field, "has a control character (%s)", point)
            : DoorbusterException.invalid(field, "has broken Unicode (%s)", point);
      }
    }
    return bytes;
  }
}
