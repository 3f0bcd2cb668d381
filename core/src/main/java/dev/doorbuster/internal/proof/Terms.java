package dev.doorbuster.internal.proof;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The settings that decide a draw. Null is no such limit or time. */
record Terms(
    ZoneId timeZone,
    @Nullable Instant startsAt,
    @Nullable Instant endsAt,
    @Nullable Long userLimit,
    @Nullable Long holdMillis,
    @Nullable Long chancesTotal,
    @Nullable Long chancesPerDay,
    @Nullable String fallback) {

  static Terms of(LineFields settings) {
    LineFields chances = settings.object("chances");
    return new Terms(
        settings.parsed("timeZone", "a time zone that this Java knows", ZoneId::of),
        settings.timeOrNull("startsAt"),
        settings.timeOrNull("endsAt"),
        settings.countOrNull("userLimit"),
        settings.textOrNull("hold") == null
            ? null
            : settings.parsed("hold", "a duration", text -> Duration.parse(text).toMillis()),
        chances.countOrNull("total"),
        chances.countOrNull("perDay"),
        settings.textOrNull("fallback"));
  }

  boolean isOpenAt(Instant time) {
    return (startsAt == null || !time.isBefore(startsAt))
        && (endsAt == null || time.isBefore(endsAt));
  }

  long dayOf(Instant time) {
    return time.atZone(timeZone).toLocalDate().toEpochDay();
  }
}
