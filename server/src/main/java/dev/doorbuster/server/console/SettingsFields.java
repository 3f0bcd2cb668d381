package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Raffle;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Rule;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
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
    new FormSource(form, "").fill(settings.fields(), settings.timeZone());
    return form;
  }

  /**
   * Returns the form's settings, or throws if it has any mistake.
   *
   * @param before what they replace, or null for a new campaign
   */
  static Settings read(Form form, @Nullable Settings before) {
    ZoneId zone = form.zone("timeZone", ZoneOffset.UTC);
    Instant startsAt = form.time("startsAt", zone);
    Instant endsAt = form.time("endsAt", zone);
    if (endsAt != null && startsAt != null && !endsAt.isAfter(startsAt)) {
      form.fail("endsAt", "error.endBeforeStart");
    }
    // A slip in a date or a zone must neither open a sale nor end it.
    Instant startedAt = before == null ? null : before.startsAt();
    if ((before == null || !hasPassed(startedAt)) && movedIntoThePast(startedAt, startsAt)) {
      form.ask("startsAt", "ask.pastStart", Formats.time(startsAt, zone), zone);
    }
    if (before == null && movedIntoThePast(null, endsAt)) {
      form.fail("endsAt", "error.endInPast");
    } else if (before != null && movedIntoThePast(before.endsAt(), endsAt)) {
      form.ask("endsAt", "ask.pastEnd", Formats.time(endsAt, zone), zone);
    }
    Raffle raffle = before == null ? null : before.raffle();
    if (movedIntoThePast(
        raffle == null ? null : raffle.closesAt(), form.time("raffle.closesAt", zone))) {
      form.fail("raffle.closesAt", "error.endInPast");
    }
    Settings settings = new FormSource(form, "").read(Settings::read);
    if (form.hasErrors()) {
      form.check();
    }
    return requireNonNull(settings);
  }

  /** Tells whether a campaign with this start has begun. */
  static boolean hasPassed(@Nullable Instant start) {
    return start == null || start.isBefore(Instant.now());
  }

  static boolean movedIntoThePast(@Nullable Instant was, @Nullable Instant is) {
    return is != null && !is.equals(was) && is.isBefore(Instant.now());
  }

  /** Leaves out the items and the state, whose changes do not make the form stale. */
  static String revision(Settings settings) {
    Rule rate = settings.rateLimit();
    return Fingerprint.of(settings.fields(), rate == null ? null : RuleFields.revision(rate));
  }
}
