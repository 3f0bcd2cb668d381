package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Items for a campaign's copy. */
final class Copies {
  private Copies() {}

  /** What becomes of the items' own times. */
  enum Times {
    /** They keep their distance from the start, as the clock on the wall shows it. */
    MOVED,
    /** They move by whole days only, and keep their time of day. */
    SAME_HOUR
  }

  static List<ItemSpec> items(Campaign original, Settings copy, Times times) {
    ZoneId zone = original.settings().timeZone();
    Instant start = original.settings().startsAt();
    ZonedDateTime from = requireNonNullElse(start, original.createdAt()).atZone(zone);
    ZonedDateTime opening =
        requireNonNullElse(copy.startsAt(), Instant.now().truncatedTo(ChronoUnit.MINUTES))
            .atZone(copy.timeZone());
    // Sessions were not planned from the moment at which a campaign with no start was made.
    ZonedDateTime to =
        times == Times.MOVED && start != null ? opening : opening.with(from.toLocalTime());
    return original.items().stream().map(item -> item.spec().withTimesMoved(from, to)).toList();
  }
}
