package dev.doorbuster;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A waiting room in front of a campaign. Each {@code with} method returns a changed copy.
 *
 * @param perMinute the most admissions in any minute; at most two seconds' worth come at once
 * @param activeMax the most open passes: those neither used for a purchase nor expired
 * @param pass how long a pass lasts, rounded up to end on a whole second
 * @param perUnit the most open passes for each available unit; a pass then serves one purchase
 * @param joinToken whether joining needs a {@linkplain RoomKey#joinToken token} from the shop
 * @param logo the path of an image on the shop's host, for the page
 * @param color the page's accent, as {@code #rrggbb}
 * @param message a line that the page shows, of up to 500 characters
 */
public record Room(
    long perMinute,
    @Nullable Long activeMax,
    Duration pass,
    @Nullable Long perUnit,
    boolean joinToken,
    @Nullable String logo,
    @Nullable String color,
    @Nullable String message) {
  private static final long PER_MINUTE_MAX = 600_000;
  private static final long PER_UNIT_MAX = 1000;
  private static final Duration PASS = Duration.ofMinutes(10);
  private static final Pattern COLOR = Pattern.compile("#\\p{XDigit}{6}");
  private static final Pattern PATH = Pattern.compile("/(?!/)[!-~&&[^\\\\]]*");

  /** Checks the values. */
  public Room {
    Inputs.range("room.perMinute", perMinute, 1, PER_MINUTE_MAX);
    Inputs.limit("room.activeMax", activeMax);
    Inputs.duration("room.pass", pass, 1);
    if (perUnit != null) {
      Inputs.range("room.perUnit", perUnit, 1, PER_UNIT_MAX);
    }
    logo = Inputs.line("room.logo", logo);
    if (logo != null && !PATH.matcher(logo).matches()) {
      throw DoorbusterException.invalid(
          "room.logo",
          "%s is not a path on the shop's host, such as /logo.svg",
          Inputs.quote(logo));
    }
    color = Inputs.line("room.color", color);
    if (color != null && !COLOR.matcher(color).matches()) {
      throw DoorbusterException.invalid(
          "room.color", "%s is not a colour such as #c8102e", Inputs.quote(color));
    }
    message = Inputs.line("room.message", message);
  }

  /** Returns a room that admits so many in a minute, each for ten minutes. */
  public static Room perMinute(long admissions) {
    return new Room(admissions, null, PASS, null, false, null, null, null);
  }

  /** Sets {@link #perMinute()}. */
  public Room withPerMinute(long admissions) {
    return new Room(admissions, activeMax, pass, perUnit, joinToken, logo, color, message);
  }

  /** Sets {@link #activeMax()}. */
  public Room withActiveMax(long passes) {
    return new Room(perMinute, passes, pass, perUnit, joinToken, logo, color, message);
  }

  /** Sets {@link #pass()}. */
  public Room withPass(Duration length) {
    return new Room(perMinute, activeMax, length, perUnit, joinToken, logo, color, message);
  }

  /** Sets {@link #perUnit()}. */
  public Room withPerUnit(long passes) {
    return new Room(perMinute, activeMax, pass, passes, joinToken, logo, color, message);
  }

  /** Sets {@link #joinToken()}. */
  public Room withJoinToken(boolean needed) {
    return new Room(perMinute, activeMax, pass, perUnit, needed, logo, color, message);
  }

  /** Sets what the page shows of the shop. */
  public Room withPage(@Nullable String logo, @Nullable String color, @Nullable String message) {
    return new Room(perMinute, activeMax, pass, perUnit, joinToken, logo, color, message);
  }

  Map<String, Object> fields() {
    return new FieldMap()
        .put("perMinute", perMinute)
        .put("activeMax", activeMax)
        .put("pass", pass)
        .put("perUnit", perUnit)
        .put("joinToken", joinToken)
        .put("logo", logo)
        .put("color", color)
        .put("message", message)
        .build();
  }

  static Room read(FieldSource source) {
    source.only(
        "perMinute", "activeMax", "pass", "perUnit", "joinToken", "logo", "color", "message");
    return new Room(
        Inputs.required("room.perMinute", source.whole("perMinute")),
        source.whole("activeMax"),
        requireNonNullElse(source.duration("pass"), PASS),
        source.whole("perUnit"),
        source.flag("joinToken", false),
        source.text("logo"),
        source.text("color"),
        source.text("message"));
  }
}
