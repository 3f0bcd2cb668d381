package dev.doorbuster.server.room;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Kind;
import dev.doorbuster.Room;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.json.Json;
import gg.jte.html.escape.Escape;
import gg.jte.output.StringOutput;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the page shows at one moment.
 *
 * @param state a visit's, or one that only the page has; it chooses the look
 * @param words the start of the keys of its texts
 * @param retryAfter when to look again; null if nothing more will happen
 */
record Scene(
    String state,
    String words,
    @Nullable Settings settings,
    @Nullable RoomVisit visit,
    @Nullable Duration retryAfter) {
  static final Scene NO_ROOM = new Scene("none", "none", null, null, null);

  private static final String ACCENT = "#3d5afe";
  private static final Set<RoomVisit.State> FINAL =
      Set.of(RoomVisit.State.ADMITTED, RoomVisit.State.EXPIRED, RoomVisit.State.ENDED);

  /** Drawn in a square of 24. */
  private static final Map<String, String> ICONS =
      Map.of(
          "admitted", "M4 12.5l5.5 5.5L20 6.5",
          "none", "M4 12h16M14 6l6 6-6 6",
          "expired", "M12 7v5l3 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0");

  private static final String DOOR =
      "M3 21h18M6 21V4.5A1.5 1.5 0 0 1 7.5 3h9A1.5 1.5 0 0 1 18 4.5V21M14.5 12v1";

  static Scene of(RoomVisit visit) {
    String state = Json.word(visit.state());
    return new Scene(
        state,
        state,
        visit.settings(),
        visit,
        FINAL.contains(visit.state()) ? null : visit.retryAfter());
  }

  static Scene joining(Settings settings) {
    return new Scene("joining", "joining", settings, null, Duration.ofSeconds(1));
  }

  static Scene busy(Duration retryAfter) {
    return new Scene("busy", "busy", null, null, retryAfter);
  }

  /** The visitor must do something first. */
  static Scene blocked(String words, Settings settings) {
    return new Scene("blocked", words, settings, null, null);
  }

  String name(Words in) {
    return settings == null || settings.name() == null ? in.get("room") : settings.name();
  }

  /**
   * Returns the page's {@code main}. It always has the same parts, so that the script can swap
   * them.
   */
  String html(Words in, @Nullable String next) {
    Room room = settings == null ? null : settings.room();
    String logo = room == null ? null : room.logo();
    String action = in.get(words + ".action");
    boolean goesOn = state.equals("admitted") || state.equals("none");
    return "<main id=\"room\" style=\"--accent:"
        + (room == null || room.color() == null ? ACCENT : room.color())
        + '"'
        + data("state", state)
        + data("next", next)
        + data("retry", retryAfter == null ? null : retryAfter.toMillis())
        + data("now", visit == null ? null : visit.now().toEpochMilli())
        + data("position", visit == null ? null : visit.position())
        + ">\n"
        + part(
            "header",
            "brand",
            (logo == null ? "" : "<img alt=\"\" src=\"" + escape(logo) + "\">")
                + "<h1>"
                + escape(name(in))
                + "</h1>")
        + "<svg id=\"ring\" viewBox=\"0 0 100 100\" aria-hidden=\"true\"><circle cx=\"50\" cy=\"50\" r=\"48\"/>"
        + "<circle id=\"arc\" cx=\"50\" cy=\"50\" r=\"48\" pathLength=\"100\"/></svg>\n"
        + part("p", "figure", figure(in))
        + part("h2", "title", in.get(words + ".title"))
        + part("p", "about", in.get(farBack() ? "farBack" : words + ".about"))
        + part("dl", "facts", visit == null ? "" : facts(in, visit))
        + part("p", "message", room == null || room.message() == null ? "" : escape(room.message()))
        + part(
            "p",
            "action",
            action.isEmpty()
                ? ""
                : "<a href=\""
                    + (goesOn ? escape(requireNonNullElse(next, "/")) : "")
                    + "\">"
                    + action
                    + "</a>")
        + part("p", "hint", visit == null || retryAfter == null ? "" : in.get("hint"))
        + "</main>";
  }

  private String figure(Words in) {
    if (visit != null && visit.position() != null) {
      return "<span>"
          + in.get("place")
          + "</span> <b"
          + (visit.position() < 10_000 ? "" : " class=\"long\"")
          + ">"
          + number(visit.position())
          + "</b>";
    }
    Instant startsAt =
        visit != null && visit.state() == RoomVisit.State.EARLY
            ? visit.settings().startsAt()
            : null;
    if (visit != null && startsAt != null) {
      Duration left =
          Duration.ofSeconds(
              Math.max(0, (Duration.between(visit.now(), startsAt).toMillis() + 999) / 1000));
      return "<span>"
          + in.get("startsIn")
          + "</span> <b id=\"clock\" role=\"timer\""
          + (left.toHours() == 0 ? "" : " class=\"long\"")
          + data("until", startsAt.toEpochMilli())
          + data("then", in.get("starting"))
          + ">"
          + (left.toHours() == 0 ? "" : left.toHours() + ":")
          + String.format(Locale.ROOT, "%02d:%02d", left.toMinutesPart(), left.toSecondsPart())
          + "</b>";
    }
    return "<svg viewBox=\"0 0 24 24\" aria-hidden=\"true\"><path d=\""
        + ICONS.getOrDefault(state, DOOR)
        + "\"/></svg>";
  }

  private static String facts(Words in, RoomVisit visit) {
    Long left = left(visit);
    return (visit.waitSeconds() == null ? "" : fact(in.get("wait"), in.length(visit.waitSeconds())))
        + (left == null ? "" : fact(in.get("left"), number(left)))
        + (visit.nextReleaseAt() == null
            ? ""
            : fact(
                in.get("nextRelease"),
                in.length(Duration.between(visit.now(), visit.nextReleaseAt()).toSeconds())));
  }

  /** Where people come to draw or to enter, the units say nothing of their chances. */
  private static @Nullable Long left(RoomVisit visit) {
    Settings settings = visit.settings();
    return settings.kind() == Kind.SALE && !settings.waitlist() && settings.raffle() == null
        ? visit.available()
        : null;
  }

  private boolean farBack() {
    Long left = visit == null ? null : left(visit);
    return visit != null && left != null && visit.position() != null && visit.position() - 1 > left;
  }

  private static String fact(String label, String value) {
    return "<div><dt>" + label + "</dt><dd>" + value + "</dd></div>";
  }

  private static String part(String tag, String id, String html) {
    return "<" + tag + " id=\"" + id + "\">" + html + "</" + tag + ">\n";
  }

  private static String data(String name, @Nullable Object value) {
    return " data-" + name + "=\"" + (value == null ? "" : escape(value.toString())) + '"';
  }

  private static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String escape(String text) {
    StringOutput out = new StringOutput(text.length() + 16);
    Escape.htmlAttribute(text, out);
    return out.toString();
  }
}
