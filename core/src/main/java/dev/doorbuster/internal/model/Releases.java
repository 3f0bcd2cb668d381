package dev.doorbuster.internal.model;

import dev.doorbuster.Release;
import java.time.ZoneId;

/** The periods of a release, numbered from 1. */
public final class Releases {
  private static final long DAY_MILLIS = 86_400_000;

  private Releases() {}

  public static long start(Release release, ZoneId zone, long period) {
    long every = release.every().toMillis();
    return every % DAY_MILLIS == 0
        ? release
            .from()
            .atZone(zone)
            .plusDays(every / DAY_MILLIS * (period - 1))
            .toInstant()
            .toEpochMilli()
        : release.from().toEpochMilli() + every * (period - 1);
  }

  /** Returns how many periods have begun. */
  public static long begun(Release release, ZoneId zone, long now) {
    long since = now - release.from().toEpochMilli();
    if (since < 0) {
      return 0;
    }
    // A change of the clocks can put the plain quotient out by one.
    long periods = since / release.every().toMillis() + 1;
    if (start(release, zone, periods) > now) {
      return periods - 1;
    }
    return start(release, zone, periods + 1) <= now ? periods + 1 : periods;
  }
}
