package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Limit;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Rule;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    new FormSource(form, "")
        .fill(settings.toBuilder().earlyAccess(Map.of()).build().fields(), settings.timeZone());
    for (int row = 0; row < settings.limits().size(); row++) {
      boolean user = settings.limits().get(row).per().equals(Limit.USER);
      form.set("limits" + row + ".by", user ? "" : IDENTITY);
    }
    int row = 0;
    for (Map.Entry<String, Instant> tier : settings.earlyAccess().entrySet()) {
      form.set("early" + row + ".id", tier.getKey())
          .set("early" + row++ + ".at", Formats.typed(tier.getValue(), settings.timeZone()));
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
    Map<String, Instant> earlyAccess = readEarlyAccess(form, startsAt, zone);
    Settings settings = new FormSource(form, "").read(Settings::read);
    if (form.hasErrors()) {
      form.check();
    }
    return requireNonNull(settings).toBuilder().earlyAccess(earlyAccess).build();
  }

  /** The form has a row for each tier, since a field cannot be named by what is typed. */
  private static Map<String, Instant> readEarlyAccess(
      Form form, @Nullable Instant startsAt, ZoneId zone) {
    Map<String, Instant> starts = new HashMap<>();
    for (int row = 0; row < form.rows("early", "id"); row++) {
      String prefix = "early" + row + ".";
      if (!form.blank(prefix, "id", "at")) {
        String tier = form.id(prefix + "id");
        Instant start = form.require(prefix + "at").time(prefix + "at", zone);
        if (start != null && (startsAt == null || !start.isBefore(startsAt))) {
          form.fail(prefix + "at", "error.earlyAccess");
        } else if (start != null && starts.put(tier, start) != null) {
          form.fail(prefix + "id", "error.duplicate");
        }
      }
    }
    return starts;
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
