package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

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
    LocalDateTime from =
        LocalDateTime.ofInstant(requireNonNullElse(start, original.createdAt()), zone);
    LocalDateTime to =
        LocalDateTime.ofInstant(
            requireNonNullElse(copy.startsAt(), Instant.now().truncatedTo(ChronoUnit.MINUTES)),
            copy.timeZone());
    // Sessions were not planned from the moment at which a campaign with no start was made.
    Duration shift =
        Duration.between(
            from, times == Times.MOVED && start != null ? to : to.with(from.toLocalTime()));
    UnaryOperator<Instant> move =
        time -> LocalDateTime.ofInstant(time, zone).plus(shift).atZone(copy.timeZone()).toInstant();
    return original.items().stream().map(item -> moved(item.spec(), move)).toList();
  }

  private static ItemSpec moved(ItemSpec item, UnaryOperator<Instant> move) {
    Release pace = item.release();
    return item.withStartsAt(Optional.ofNullable(item.startsAt()).map(move).orElse(null))
        .withEndsAt(Optional.ofNullable(item.endsAt()).map(move).orElse(null))
        .withRelease(
            pace == null
                ? null
                : new Release(move.apply(pace.from()), pace.every(), pace.units(), pace.secret()));
  }
}
