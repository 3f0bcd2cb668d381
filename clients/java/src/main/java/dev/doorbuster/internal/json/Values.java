package dev.doorbuster.internal.json;

import dev.doorbuster.internal.json.Parsed.Kind;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads values from text, for the API, the console and the flags alike. Nothing ambiguous is
 * guessed at: a sale must open at one instant.
 */
public final class Values {
  private static final Pattern WHOLE = Pattern.compile("\\d{1,18}|[1-9]\\d{0,2}(,\\d{3}){1,5}");
  private static final Pattern PERCENT = Pattern.compile("(\\d{1,3}|\\d{0,3}\\.\\d{1,7}) ?%?");
  private static final Pattern DURATION = Pattern.compile("([0-9]{1,12})(ms|s|m|h|d)");
  private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms");
  private static final long[] UNIT_MILLIS = {86_400_000, 3_600_000, 60_000, 1_000, 1};
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIME =
      Pattern.compile(
          "("
              + DATE
              + ")[Tt ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)([Zz]|[+-]\\d\\d:\\d\\d)?");

  private Values() {}

  /** Reads a whole number, whose thousands may be set off by commas. */
  public static Parsed<Long> whole(String text, long min, long max) {
    String digits = narrow(text);
    if (WHOLE.matcher(digits).matches()) {
      long value = Long.parseLong(digits.replace(",", ""));
      if (value >= min && value <= max) {
        return Parsed.of(value);
      }
    }
    return Parsed.wrong(
        Kind.WHOLE,
        Json.quote(text) + " is not a whole number from " + min + " to " + max,
        min,
        max);
  }

  /** Reads a percentage as an exact probability. */
  public static Parsed<BigDecimal> percent(String text) {
    Matcher matcher = PERCENT.matcher(narrow(text));
    if (matcher.matches()) {
      BigDecimal share = new BigDecimal(matcher.group(1)).movePointLeft(2);
      if (share.compareTo(BigDecimal.ONE) <= 0) {
        return Parsed.of(share);
      }
    }
    return Parsed.wrong(
        Kind.PERCENT,
        Json.quote(text) + " is not a percentage from 0 to 100, with up to 7 decimal places");
  }

  /** Reads {@code 500ms}, {@code 15m} and the like, or ISO 8601. */
  public static Parsed<Duration> duration(String text) {
    Matcher matcher = DURATION.matcher(text);
    try {
      return Parsed.of(
          matcher.matches()
              ? Duration.ofMillis(UNIT_MILLIS[UNITS.indexOf(matcher.group(2))])
                  .multipliedBy(Long.parseLong(matcher.group(1)))
              : Duration.parse(text));
    } catch (DateTimeException e) {
      return Parsed.wrong(
          Kind.DURATION,
          Json.quote(text) + " is not a duration such as 500ms, 1s, 15m, 2h, 1d or PT1H30M");
    }
  }

  /** Writes whole milliseconds in the largest unit that is exact. */
  public static String format(Duration duration) {
    long millis = duration.toMillis();
    int unit = 0;
    while (millis % UNIT_MILLIS[unit] != 0) {
      unit++;
    }
    return millis / UNIT_MILLIS[unit] + UNITS.get(unit);
  }

  /** Reads an RFC 3339 time, whose seconds may be left out. One with no offset is in the zone. */
  public static Parsed<Instant> time(String text, ZoneId zone) {
    Matcher matcher = TIME.matcher(text);
    if (!matcher.matches()) {
      return Parsed.wrong(
          Kind.TIME,
          Json.quote(text)
              + (DATE.matcher(text).matches()
                  ? " is a date with no time of day: write " + text + "T00:00:00 for its start"
                  : " is not a time such as 2027-06-18T20:00:00 or 2027-06-18T12:00:00Z"));
    }
    try {
      LocalDateTime local = LocalDateTime.parse(matcher.group(1) + "T" + matcher.group(2));
      String offset = matcher.group(3);
      return offset == null
          ? inZone(text, local, zone)
          : Parsed.of(local.toInstant(ZoneOffset.of(offset.toUpperCase(Locale.ROOT))));
    } catch (DateTimeException e) {
      return Parsed.wrong(
          Kind.TIME, Json.quote(text) + " is not a real date, time of day and offset");
    }
  }

  private static Parsed<Instant> inZone(String text, LocalDateTime local, ZoneId zone) {
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.isEmpty()) {
      return Parsed.wrong(
          Kind.SKIPPED_TIME, text + " does not exist in " + zone + ": the clocks skip it", zone);
    }
    if (offsets.size() > 1) {
      return Parsed.wrong(
          Kind.REPEATED_TIME,
          "%s exists twice in %s, as the clocks go back: add the offset %s or %s"
              .formatted(text, zone, offsets.get(0), offsets.get(1)),
          zone,
          offsets.get(0),
          offsets.get(1));
    }
    return Parsed.of(local.toInstant(offsets.get(0)));
  }

  public static Parsed<ZoneId> zone(String name) {
    try {
      return Parsed.of(ZoneId.of(name));
    } catch (DateTimeException e) {
      return Parsed.wrong(
          Kind.ZONE, Json.quote(name) + " is not a time zone such as UTC or Asia/Shanghai");
    }
  }

  /** Reads the {@linkplain Json#word word} for a constant. */
  public static <E extends Enum<E>> Parsed<E> choice(String word, Class<E> type) {
    StringJoiner choices = new StringJoiner(", ");
    for (E constant : type.getEnumConstants()) {
      if (Json.word(constant).equals(word)) {
        return Parsed.of(constant);
      }
      choices.add(Json.word(constant));
    }
    return Parsed.wrong(Kind.CHOICE, Json.quote(word) + " is not one of " + choices);
  }

  /** A Chinese input method types full-width digits. */
  private static String narrow(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }
}
