package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.Item;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes values for people to read, the same in every language. */
final class Formats {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  static final String NOTHING = "—";

  private Formats() {}

  static String number(@Nullable Long value) {
    return value == null ? NOTHING : number(value.longValue());
  }

  static String number(long value) {
    return String.format(Locale.US, "%,d", value);
  }

  /** Writes a length of time as a clock, rounded up to the second. */
  static String countdown(Duration length, String daySign) {
    Duration left = Duration.ofSeconds(Math.max(0, length.plusMillis(999).toSeconds()));
    String clock =
        String.format(
            Locale.ROOT,
            "%02d:%02d:%02d",
            left.toHoursPart(),
            left.toMinutesPart(),
            left.toSecondsPart());
    return left.toDays() == 0 ? clock : left.toDays() + daySign + " " + clock;
  }

  static String time(@Nullable Instant time, ZoneId zone) {
    return time == null ? NOTHING : TIME.format(time.atZone(zone));
  }

  /** Writes a time as it is typed: exactly, and with its offset if the zone has it twice. */
  static String typed(@Nullable Instant time, ZoneId zone) {
    if (time == null) {
      return "";
    }
    ZonedDateTime at = time.atZone(zone);
    boolean twice = zone.getRules().getValidOffsets(at.toLocalDateTime()).size() > 1;
    return at.toLocalDate() + " " + at.toLocalTime() + (twice ? at.getOffset() : "");
  }

  /** Writes a probability as its exact percentage, with no sign. */
  static String percentage(@Nullable BigDecimal share) {
    return share == null ? "" : share.movePointRight(2).stripTrailingZeros().toPlainString();
  }

  static String percent(@Nullable BigDecimal share) {
    return share == null ? NOTHING : percentage(share) + "%";
  }

  /** Writes a share to three significant digits. */
  static String percent(long part, long whole) {
    return whole == 0
        ? NOTHING
        : percent(BigDecimal.valueOf(part).divide(BigDecimal.valueOf(whole), new MathContext(3)));
  }

  /** Returns a length in a bar that is 100 long. */
  static String width(long part, long whole) {
    return String.format(Locale.ROOT, "%.2f", whole == 0 ? 0 : 100.0 * part / whole);
  }

  static String name(Campaign campaign) {
    return requireNonNullElse(campaign.settings().name(), campaign.id());
  }

  static String name(Item item) {
    return requireNonNullElse(item.spec().name(), item.id());
  }

  static String name(Campaign campaign, String itemId) {
    return campaign.items().stream()
        .filter(item -> item.id().equals(itemId))
        .findFirst()
        .map(Formats::name)
        .orElse(itemId);
  }

  static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
