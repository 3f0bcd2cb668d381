package dev.doorbuster.server.json;

import dev.doorbuster.DoorbusterException;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as the API writes them: {@code 500ms}, {@code 15m}, or ISO 8601. */
public final class Durations {
  private static final Pattern SHORT = Pattern.compile("([0-9]{1,12})(ms|s|m|h|d)");
  private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms");
  private static final long[] UNIT_MILLIS = {86_400_000, 3_600_000, 60_000, 1_000, 1};

  private Durations() {}

  /** Reads a length of time, or throws {@code invalid} under the field's name. */
  public static Duration parse(String field, String text) {
    Matcher matcher = SHORT.matcher(text);
    try {
      return matcher.matches()
          ? Duration.ofMillis(UNIT_MILLIS[UNITS.indexOf(matcher.group(2))])
              .multipliedBy(Long.parseLong(matcher.group(1)))
          : Duration.parse(text);
    } catch (DateTimeParseException e) {
      throw DoorbusterException.invalid(
          field, Json.quote(text) + " is not a duration such as 500ms, 1s, 15m, 2h, 1d or PT1H30M");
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
}
