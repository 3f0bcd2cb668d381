package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Items for a campaign's copy. */
final class Copies {
  private Copies() {}

  /** Moves the items' own times by as many days as the start moves, and keeps their time of day. */
  static List<ItemSpec> items(Campaign original, Settings copy) {
    ZoneId zone = original.settings().timeZone();
    long days =
        ChronoUnit.DAYS.between(
            LocalDate.ofInstant(
                requireNonNullElse(original.settings().startsAt(), original.createdAt()), zone),
            LocalDate.ofInstant(
                requireNonNullElse(copy.startsAt(), Instant.now()), copy.timeZone()));
    UnaryOperator<Instant> move =
        time -> time.atZone(zone).plusDays(days).withZoneSameLocal(copy.timeZone()).toInstant();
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
