package dev.doorbuster.internal.proof;

import java.time.Instant;

/** The time for which a campaign or a prize is open: from its start until just before its end. */
record Window(Instant start, Instant end) {
  static Window of(LineFields fields) {
    return new Window(
        fields.has("startsAt") ? fields.time("startsAt") : Instant.MIN,
        fields.has("endsAt") ? fields.time("endsAt") : Instant.MAX);
  }

  boolean contains(Instant time) {
    return !time.isBefore(start) && time.isBefore(end);
  }
}
