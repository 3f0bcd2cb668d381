package dev.doorbuster.server.console;

import java.time.Duration;
import java.util.Arrays;

/** The units in which forms take lengths of time, largest first. */
enum DurationUnit {
  DAYS(86_400_000),
  HOURS(3_600_000),
  MINUTES(60_000),
  SECONDS(1_000),
  MILLISECONDS(1);

  final long millis;

  DurationUnit(long millis) {
    this.millis = millis;
  }

  /** Returns the largest unit that gives a whole number. */
  static DurationUnit of(Duration length) {
    return Arrays.stream(values())
        .filter(unit -> length.toMillis() % unit.millis == 0)
        .findFirst()
        .orElseThrow();
  }

  long count(Duration length) {
    return length.toMillis() / millis;
  }
}
