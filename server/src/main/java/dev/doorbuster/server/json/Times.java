package dev.doorbuster.server.json;

import dev.doorbuster.DoorbusterException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads times and zones. A sale must open at one instant, so nothing ambiguous is guessed at. */
public final class Times {
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIME =
      Pattern.compile(
          "("
              + DATE
              + ")[Tt ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)([Zz]|[+-]\\d\\d:\\d\\d)?");

  private Times() {}

  /** Reads an RFC 3339 time; one with no offset is read in the zone. */
  public static Instant parse(String field, String text, ZoneId zone) {
    Matcher matcher = TIME.matcher(text);
    if (!matcher.matches()) {
      throw DoorbusterException.invalid(
          field,
          Json.quote(text)
              + (DATE.matcher(text).matches()
                  ? " is a date with no time of day: write " + text + "T00:00:00 for its start"
                  : " is not a time such as 2027-06-18T20:00:00 or 2027-06-18T12:00:00Z"));
    }
    try {
      LocalDateTime local = LocalDateTime.parse(matcher.group(1) + "T" + matcher.group(2));
      String offset = matcher.group(3);
      return local.toInstant(
          offset == null
              ? offsetIn(zone, local, field, text)
              : ZoneOffset.of(offset.toUpperCase(Locale.ROOT)));
    } catch (DateTimeException e) {
      throw DoorbusterException.invalid(
          field, Json.quote(text) + " is not a real date, time of day and offset");
    }
  }

  /** Reads a zone's name. */
  public static ZoneId zone(String field, String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw DoorbusterException.invalid(
          field, Json.quote(name) + " is not a time zone such as UTC or Asia/Shanghai");
    }
  }

  private static ZoneOffset offsetIn(ZoneId zone, LocalDateTime local, String field, String text) {
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.isEmpty()) {
      throw DoorbusterException.invalid(
          field, text + " does not exist in " + zone + ": the clocks skip it");
    }
    if (offsets.size() > 1) {
      throw DoorbusterException.invalid(
          field,
          "%s exists twice in %s, as the clocks go back: add the offset %s or %s"
              .formatted(text, zone, offsets.get(0), offsets.get(1)));
    }
    return offsets.get(0);
  }
}
