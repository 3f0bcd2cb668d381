package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Limit;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Rule;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** The fields of a campaign's settings. */
final class SettingsFields {
  static final String IDENTITY = "identity";
  static final List<String> ZONES =
      ZoneId.getAvailableZoneIds().stream()
          .filter(id -> id.equals("UTC") || (id.contains("/") && !id.matches("(Etc|SystemV)/.*")))
          .sorted()
          .toList();

  private SettingsFields() {}

  static Form fill(Form form, Settings settings) {
    new FormSource(form, "").fill(settings.fields(), settings.timeZone());
    for (int row = 0; row < settings.limits().size(); row++) {
      boolean user = settings.limits().get(row).per().equals(Limit.USER);
      form.set("limits" + row + ".by", user ? "" : IDENTITY);
    }
    return form;
  }

  /** Returns the form's settings, or throws if it has any mistake. */
  static Settings read(Form form) {
    ZoneId zone = form.zone("timeZone", ZoneOffset.UTC);
    Instant startsAt = form.time("startsAt", zone);
    Instant endsAt = form.time("endsAt", zone);
    if (endsAt != null && startsAt != null && !endsAt.isAfter(startsAt)) {
      form.fail("endsAt", "error.endBeforeStart");
    }
    readIdentities(form);
    Settings settings = new FormSource(form, "").read(Settings::read);
    if (form.hasErrors()) {
      form.check();
    }
    return requireNonNull(settings);
  }

  /** A limit counts for each user, unless its row chooses an identity and names it. */
  private static void readIdentities(Form form) {
    for (int row = 0; row < form.rows("limits", "id"); row++) {
      String prefix = "limits" + row + ".";
      if (form.text(prefix + "by").equals(IDENTITY)) {
        form.require(prefix + "per");
      } else {
        form.set(prefix + "per", null);
      }
    }
  }

  /** Leaves out the items and the state, whose changes do not make the form stale. */
  static String revision(Settings settings) {
    Rule rate = settings.rateLimit();
    return Fingerprint.of(settings.fields(), rate == null ? null : RuleFields.revision(rate));
  }
}
