package dev.doorbuster;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks that a campaign's settings fit each other. */
final class SettingsCheck {
  private SettingsCheck() {}

  static void check(Settings settings) {
    inOrder(settings.startsAt(), settings.endsAt());
    Map<String, Object> fields = settings.fields();
    boolean sale = settings.kind() == Kind.SALE;
    for (String field :
        sale
            ? List.of("chances", "fallback", "tiers", "guarantee", "oddsEdits")
            : List.of("waitlist", "raffle", "earlyAccess", "entriesPerUser")) {
      if (fields.containsKey(field)) {
        throw sale
            ? DoorbusterException.invalid(field, "is for a draw, and this is a sale")
            : DoorbusterException.invalid(field, "is for a sale, and this is a draw");
      }
    }
    settings
        .earlyAccess()
        .forEach(
            (tier, start) -> {
              if (settings.startsAt() == null || !start.isBefore(settings.startsAt())) {
                throw DoorbusterException.invalid(
                    "earlyAccess." + tier, "%s needs a startsAt that comes after it", start);
              }
            });
    Duration hold = settings.hold();
    Duration holdMax = settings.holdMax();
    if (hold != null && holdMax != null && holdMax.compareTo(hold) < 0) {
      throw DoorbusterException.invalid(
          "holdMax", "%s is shorter than the hold, %s", holdMax, hold);
    }
    Raffle raffle = settings.raffle();
    if (hold == null && (settings.waitlist() || raffle != null)) {
      throw DoorbusterException.invalid(
          "hold", "is needed for a waiting list or a raffle: it is how long an offer lasts");
    }
    Instant endsAt = settings.endsAt();
    if (raffle != null && endsAt != null && !endsAt.isAfter(raffle.closesAt())) {
      throw DoorbusterException.invalid(
          "endsAt", "%s is not after the raffle's close, %s", endsAt, raffle.closesAt());
    }
    Guarantee guarantee = settings.guarantee();
    if (guarantee != null && guarantee.item().equals(settings.fallback())) {
      throw DoorbusterException.invalid("guarantee", "cannot give the fallback");
    }
    long identities =
        settings.limits().stream()
            .map(Limit::per)
            .filter(per -> !per.equals(Limit.USER))
            .distinct()
            .count();
    if (!sale && identities > 0) {
      throw DoorbusterException.invalid("limits", "of a draw can only be per user");
    }
    if (identities > Inputs.IDENTITIES_MAX) {
      throw DoorbusterException.invalid(
          "limits",
          "name %s identities; a request can bring %s",
          identities,
          Inputs.IDENTITIES_MAX);
    }
  }

  private static void inOrder(@Nullable Instant startsAt, @Nullable Instant endsAt) {
    if (startsAt != null && endsAt != null && !endsAt.isAfter(startsAt)) {
      throw DoorbusterException.invalid("endsAt", "%s is not after startsAt %s", endsAt, startsAt);
    }
  }
}
