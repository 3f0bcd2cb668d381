package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An event's sessions on one axis. Items with the same times and pace make one session. */
record Timeline(Instant from, Instant to, List<Timeline.Session> sessions) {
  private static final int MARKS_MAX = 60;

  /** What a session's items share. The pace leaves out their units, which may differ. */
  record Times(Instant start, @Nullable Instant end, @Nullable Release pace) {}

  record Session(Times times, List<Item> items) {
    long unitsPerRelease() {
      return items.stream()
          .map(item -> item.spec().release())
          .filter(Objects::nonNull)
          .mapToLong(Release::units)
          .sum();
    }

    @Nullable Instant nextReleaseAt() {
      return items.stream()
          .map(Item::nextReleaseAt)
          .filter(Objects::nonNull)
          .min(Comparator.naturalOrder())
          .orElse(null);
    }

    /** Returns the starts of the first periods. A secret moment lies somewhere within its own. */
    List<Instant> releases() {
      Release pace = times.pace();
      if (pace == null) {
        return List.of();
      }
      long periods =
          items.stream()
              .mapToLong(
                  item -> (item.stock() - 1) / requireNonNull(item.spec().release()).units() + 1)
              .max()
              .orElse(0);
      return Stream.iterate(pace.from(), at -> at.plus(pace.every()))
          .limit(Math.min(periods, MARKS_MAX))
          .takeWhile(at -> times.end() == null || at.isBefore(times.end()))
          .toList();
    }

    CampaignState state(Instant now) {
      return Timeline.state(times.start(), times.end(), now);
    }
  }

  static boolean isOn(Item item) {
    return hasTimes(item.spec());
  }

  static boolean hasTimes(ItemSpec spec) {
    return spec.startsAt() != null || spec.endsAt() != null || spec.release() != null;
  }

  static Timeline of(Campaign campaign, Instant now) {
    Map<Times, List<Item>> groups =
        campaign.items().stream()
            .collect(
                Collectors.groupingBy(
                    item -> times(campaign, item.spec()), LinkedHashMap::new, Collectors.toList()));
    List<Session> sessions =
        groups.entrySet().stream()
            .map(group -> new Session(group.getKey(), group.getValue()))
            .sorted(Comparator.comparing(session -> session.times().start()))
            .toList();
    Instant from =
        Stream.concat(
                sessions.stream().map(session -> session.times().start()),
                campaign.settings().earlyAccess().values().stream())
            .min(Comparator.naturalOrder())
            .orElse(now);
    Instant last =
        sessions.stream()
            .flatMap(
                session ->
                    Stream.concat(
                        session.releases().stream(),
                        Stream.of(session.times().start(), session.times().end())))
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(requireNonNullElse(campaign.settings().startsAt(), from));
    // What has no end runs on to the edge, so the edge lies beyond the last moment.
    boolean endless = campaign.settings().endsAt() == null;
    return new Timeline(
        from,
        last.plusMillis(
            endless ? Math.max(3_600_000, Duration.between(from, last).toMillis() / 5) : 0),
        sessions);
  }

  /** Returns an item's times within its campaign's. */
  static Times times(Campaign campaign, ItemSpec item) {
    Instant opening = requireNonNullElse(campaign.settings().startsAt(), campaign.createdAt());
    Release pace = item.release();
    return new Times(
        item.startsAt() != null && item.startsAt().isAfter(opening) ? item.startsAt() : opening,
        end(campaign.settings(), item),
        pace == null ? null : new Release(pace.from(), pace.every(), 1, pace.secret()));
  }

  /** Returns when the item or its campaign is over, whichever comes first. */
  static @Nullable Instant end(Settings settings, ItemSpec item) {
    return Stream.of(item.endsAt(), settings.endsAt())
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  static CampaignState state(@Nullable Instant start, @Nullable Instant end, Instant now) {
    if (end != null && !now.isBefore(end)) {
      return CampaignState.ENDED;
    }
    return start != null && now.isBefore(start) ? CampaignState.SCHEDULED : CampaignState.OPEN;
  }

  /** Returns where a time lies on an axis that is 100 long. */
  String x(@Nullable Instant time) {
    long span = Duration.between(from, to).toMillis();
    long at = Duration.between(from, requireNonNullElse(time, to)).toMillis();
    return Formats.width(Math.max(0, Math.min(span, at)), span);
  }
}
