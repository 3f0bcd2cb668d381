package dev.doorbuster.server.sheet;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.internal.json.Values;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads times as spreadsheets and shops write them. */
final class CellTimes {
  private static final List<String> MONTHS =
      List.of(
          "january february march april may june july august september october november december"
              .split(" ", -1));
  private static final String CLOCK =
      "(?:[T, ]+(?<hour>\\d\\d?)(?<rest>:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)"
          + " ?(?<half>[AP]M)? ?(?:(?<utc>Z|UTC|GMT)|(?<hours>[-+]\\d\\d):?(?<minutes>\\d\\d)?)?)?";
  private static final Pattern EITHER =
      form("(?<day>\\d\\d?)[-/](?<month>\\d\\d?)[-/](?<year>\\d{4})");
  private static final List<Pattern> FORMS =
      List.of(
          form("(?<year>\\d{4})[-/.年](?<month>\\d\\d?)[-/.月](?<day>\\d\\d?)日?"),
          form("(?<day>\\d\\d?)\\.(?<month>\\d\\d?)\\.(?<year>\\d{4})"),
          form("(?<day>\\d\\d?)[- ](?<month>[a-z]{3,9})[-, ]+(?<year>\\d{4})"),
          form("(?<month>[a-z]{3,9})\\.? (?<day>\\d\\d?),? (?<year>\\d{4})"),
          EITHER);

  /** Looser than what can be read: a column of dates is worth a question in any form. */
  private static final Pattern LIKE_A_DATE =
      Pattern.compile(
          "(?:\\d{1,4}[-/.年]\\w{1,3}[-/.月]\\d{1,4}日?(?:[T, ].*)?|1\\d{9}(?:\\d{3})?|20\\d\\d[01]\\d[0-3]\\d)");

  private CellTimes() {}

  private static Pattern form(String date) {
    return Pattern.compile(date + CLOCK, Pattern.CASE_INSENSITIVE);
  }

  static boolean couldBeOne(Cell cell) {
    String text = cell.plain();
    return LIKE_A_DATE.matcher(text).matches()
        || FORMS.stream().anyMatch(form -> form.matcher(text).matches());
  }

  /** Returns "dmy" or "mdy" for a date that shows its order, "?" if it could be either, or "". */
  static String order(Cell cell) {
    Matcher date = EITHER.matcher(cell.plain());
    if (!date.matches()) {
      return "";
    }
    int first = Integer.parseInt(date.group("day"));
    int second = Integer.parseInt(date.group("month"));
    return first > 12 ? "dmy" : second > 12 ? "mdy" : first == second ? "" : "?";
  }

  /** Reads a time. With no offset it is in the zone, and if it could be either, in the order. */
  static Instant read(Column column, Cell cell, ZoneId zone, String order) {
    for (Pattern form : FORMS) {
      Matcher time = form.matcher(cell.plain());
      if (time.matches()) {
        boolean monthFirst = order(cell).replace("?", order).equals("mdy");
        String date =
            String.join(
                "-",
                time.group("year"),
                two(time.group(monthFirst ? "day" : "month")),
                two(time.group(monthFirst ? "month" : "day")));
        return Values.time(date + clock(column, time), zone).orThrow(column.field);
      }
    }
    throw cell.fault(column, "%s is not a time such as 2027-06-18 20:00: put the year first");
  }

  private static String clock(Column column, Matcher time) {
    if (time.group("hour") == null) {
      // Something that ends on a day may end as that day starts, or as it ends.
      return column == Column.ENDS_AT || column == Column.EXPIRES_AT ? "" : "T00:00";
    }
    int hour = Integer.parseInt(time.group("hour"));
    if (time.group("half") != null && hour <= 12) {
      hour = hour % 12 + (time.group("half").equalsIgnoreCase("PM") ? 12 : 0);
    }
    String offset =
        time.group("hours") != null
            ? time.group("hours") + ":" + requireNonNullElse(time.group("minutes"), "00")
            : time.group("utc") != null ? "Z" : "";
    return "T" + two(String.valueOf(hour)) + time.group("rest") + offset;
  }

  /** Returns a number, or a month's name, in two digits. */
  private static String two(String part) {
    for (int i = 0; part.length() > 2 && i < MONTHS.size(); i++) {
      if (MONTHS.get(i).startsWith(part.toLowerCase(Locale.ROOT))) {
        return two(String.valueOf(i + 1));
      }
    }
    return part.length() == 1 ? "0" + part : part;
  }
}
