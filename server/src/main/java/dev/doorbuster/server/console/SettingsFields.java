package dev.doorbuster.server.console;

import dev.doorbuster.Kind;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import dev.doorbuster.limit.Rule;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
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
        .set("startsAt", Formats.typed(settings.startsAt(), settings.timeZone()))
        .set("endsAt", Formats.typed(settings.endsAt(), settings.timeZone()))
        .set("userLimit", settings.userLimit())
        .setDuration("hold", settings.hold(), DurationUnit.MINUTES)
        .set("stockEdits", settings.stockEdits())
        .set("chancesTotal", settings.chancesTotal())
        .set("chancesPerDay", settings.chancesPerDay())
        .set("fallback", settings.fallback());
  }

  /** Returns the settings as the form changes them, or throws if it has any mistake. */
  static Settings read(Form form, Settings before) {
    ZoneId zone = form.zone("timeZone", before.timeZone());
    Instant startsAt = form.time("startsAt", zone);
    Instant endsAt = form.time("endsAt", zone);
    if (endsAt != null && startsAt != null && !endsAt.isAfter(startsAt)) {
      form.fail("endsAt", "error.endBeforeStart");
    }
    // A slip in a date or a zone must neither open a sale nor end it.
    if (movedIntoThePast(before.startsAt(), startsAt) && !hasOpened(form, before)) {
      form.ask("startsAt", "ask.pastStart", Formats.time(startsAt, zone), zone);
    }
    if (movedIntoThePast(before.endsAt(), endsAt)) {
      if (form.has("revision")) {
        form.ask("endsAt", "ask.pastEnd", Formats.time(endsAt, zone), zone);
      } else {
        form.fail("endsAt", "error.endInPast");
      }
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
      String fallback = form.optional("fallback");
      form.judged("fallback", () -> settings.fallback(fallback), settings);
    }
    form.check();
    return settings.build();
  }

  private static boolean movedIntoThePast(@Nullable Instant was, @Nullable Instant is) {
    return is != null && !is.equals(was) && is.isBefore(Instant.now());
  }

  private static boolean hasOpened(Form form, Settings before) {
    return form.has("revision")
        && (before.startsAt() == null || before.startsAt().isBefore(Instant.now()));
  }

  /** Leaves out the items and the state, whose changes do not make the form stale. */
  static String revision(Settings settings) {
    Rule rate = settings.rateLimit();
    return Fingerprint.of(settings, rate == null ? null : RuleFields.revision(rate));
  }
}
