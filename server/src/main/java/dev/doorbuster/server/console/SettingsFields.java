package dev.doorbuster.server.console;

import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields of a campaign's settings. */
final class SettingsFields {
  static final List<String> ZONES =
      ZoneId.getAvailableZoneIds().stream()
          .filter(id -> id.equals("UTC") || (id.contains("/") && !id.matches("(Etc|SystemV)/.*")))
          .sorted()
          .toList();

  private SettingsFields() {}

  static Form fill(Form form, Settings settings) {
    RuleFields.fill(form, "rate.", settings.rateLimit());
    return form.set("kind", settings.kind())
        .set("name", settings.name())
        .set("timeZone", settings.timeZone().getId())
        .set("startsAt", local(settings.startsAt(), settings.timeZone()))
        .set("endsAt", local(settings.endsAt(), settings.timeZone()))
        .set("userLimit", settings.userLimit())
        .setDuration("hold", settings.hold(), DurationUnit.MINUTES)
        .set("stockEdits", settings.stockEdits())
        .set("chancesTotal", settings.chancesTotal())
        .set("chancesPerDay", settings.chancesPerDay())
        .set("fallback", settings.fallback());
  }

  /** Returns the settings as the form changes them, or throws if it has any mistake. */
  static Settings read(Form form, Settings before) {
    ZoneId zone = zone(form, before.timeZone());
    Instant startsAt = time(form, "startsAt", zone, before, before.startsAt());
    Instant endsAt = time(form, "endsAt", zone, before, before.endsAt());
    if (endsAt != null && startsAt != null && !endsAt.isAfter(startsAt)) {
      form.fail("endsAt", "error.endBeforeStart");
    }
    // Ending is final, so a slip in a date must not do it.
    if (endsAt != null && !endsAt.equals(before.endsAt()) && endsAt.isBefore(Instant.now())) {
      form.fail("endsAt", "error.endInPast");
    }
    Settings.Builder settings = before.toBuilder().timeZone(zone);
    form.judged("name", () -> settings.name(form.optional("name")), settings);
    form.judged("startsAt", () -> settings.startsAt(startsAt), settings);
    form.judged("endsAt", () -> settings.endsAt(endsAt), settings);
    settings
        .userLimit(form.whole("userLimit", 1, Form.STOCK_MAX))
        .hold(form.duration("hold"))
        .rateLimit(RuleFields.read(form, "rate."))
        .stockEdits(form.choice("stockEdits", StockEdits.LIVE));
    if (before.kind() == Kind.DRAW) {
      settings
          .chancesTotal(form.whole("chancesTotal", 0, Form.STOCK_MAX))
          .chancesPerDay(form.whole("chancesPerDay", 1, Form.STOCK_MAX));
      String fallback = form.blank("", "fallback") ? null : form.id("fallback");
      form.judged("fallback", () -> settings.fallback(fallback), settings);
    }
    form.check();
    return settings.build();
  }

  private static ZoneId zone(Form form, ZoneId otherwise) {
    try {
      return ZoneId.of(form.require("timeZone").text("timeZone"));
    } catch (DateTimeException e) {
      form.fail("timeZone", "error.zone");
      return otherwise;
    }
  }

  /** A field shows neither milliseconds nor which of a repeated hour; untouched, it keeps both. */
  private static @Nullable Instant time(
      Form form, String name, ZoneId zone, Settings before, @Nullable Instant was) {
    Instant typed = form.time(name, zone);
    boolean untouched =
        zone.equals(before.timeZone()) && Objects.equals(local(typed, zone), local(was, zone));
    return untouched ? was : typed;
  }

  private static @Nullable LocalDateTime local(@Nullable Instant time, ZoneId zone) {
    return time == null
        ? null
        : LocalDateTime.ofInstant(time, zone).truncatedTo(ChronoUnit.SECONDS);
  }
}
