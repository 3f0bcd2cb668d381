package dev.doorbuster.internal.proof;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/** A prize's release: so many units in each period. Periods are numbered from 1. */
record ReleasePlan(Instant from, long everyMillis, long units, boolean secret) {
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  static ReleasePlan of(LineFields release) {
    return new ReleasePlan(
        release.time("from"),
        release.millis("every"),
        release.positive("units"),
        release.flag("secret", false));
  }

  Instant start(long period, ZoneId zone) {
    long millis = (period - 1) * everyMillis;
    return everyMillis % DAY_MILLIS == 0
        ? from.atZone(zone).plusDays(millis / DAY_MILLIS).toInstant()
        : from.plusMillis(millis);
  }

  /** Returns the period that a time is in, or 0 before the first. */
  long periodAt(Instant time, ZoneId zone) {
    if (time.isBefore(from)) {
      return 0;
    }
    // Days differ in length, so begin safely ahead and walk back.
    long period = Duration.between(from, time).toMillis() / everyMillis + 3;
    while (start(period, zone).isAfter(time)) {
      period--;
    }
    return period;
  }
}
