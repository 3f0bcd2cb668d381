package dev.doorbuster.server.sheet;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Values;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads times as spreadsheets and shops write them, where the order of day and month is clear. */
final class CellTimes {
  private static final String CLOCK =
      "(?:[T ]+(?<hour>\\d\\d?)(?<rest>:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)"
          + " ?(?<half>[AP]M)? ?(?:(?<utc>Z|UTC|GMT)|(?<hours>[-+]\\d\\d):?(?<minutes>\\d\\d)?)?)?";
  private static final List<Pattern> FORMS =
      Stream.of(
              "(?<year>\\d{4})[-/.年](?<month>\\d\\d?)[-/.月](?<day>\\d\\d?)日?",
              "(?<day>\\d\\d?)\\.(?<month>\\d\\d?)\\.(?<year>\\d{4})")
          .map(date -> Pattern.compile(date + CLOCK, Pattern.CASE_INSENSITIVE))
          .toList();

  private CellTimes() {}

  /** Returns the time, if the cell has one. With no offset it is in the zone. */
  static @Nullable Instant read(Column column, Cell cell, ZoneId zone) {
    if (cell.isEmpty()) {
      return null;
    }
    String text = (cell.type() == Cell.Type.DATE ? cell : cell.intact(column)).plain();
    for (Pattern form : FORMS) {
      Matcher time = form.matcher(text);
      if (time.matches()) {
        return Values.time(iso(column, time), zone).orThrow(column.field());
      }
    }
    throw DoorbusterException.invalid(
        column.field(),
        "%s is not a time such as 2027-06-18 20:00: put the year first",
        cell.quoted());
  }

  private static String iso(Column column, Matcher time) {
    String date =
        time.group("year") + "-" + two(time.group("month")) + "-" + two(time.group("day"));
    if (time.group("hour") == null) {
      // Something that ends on a day may end as that day starts, or as it ends.
      boolean end = column == Column.ENDS_AT || column == Column.EXPIRES_AT;
      return end ? date : date + "T00:00";
    }
    int hour = Integer.parseInt(time.group("hour"));
    if (time.group("half") != null && hour <= 12) {
      hour = hour % 12 + (time.group("half").equalsIgnoreCase("PM") ? 12 : 0);
    }
    String offset =
        time.group("hours") != null
            ? time.group("hours") + ":" + Objects.requireNonNullElse(time.group("minutes"), "00")
            : time.group("utc") != null ? "Z" : "";
    return date + "T" + two(String.valueOf(hour)) + time.group("rest") + offset;
  }

  private static String two(String digits) {
    return digits.length() == 1 ? "0" + digits : digits;
  }
}
