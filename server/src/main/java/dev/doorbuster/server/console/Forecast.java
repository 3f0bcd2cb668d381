package dev.doorbuster.server.console;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.Item;
import dev.doorbuster.Release;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is likely to become of a prize under a steady flow of draws. It follows expected values
 * through time, and knows nothing of secret moments, limits or the guarantee.
 *
 * @param firstDay the units given in the first 24 hours
 * @param runsOutAt when the last unit goes, or null if some are left at the end
 */
record Forecast(Item prize, double firstDay, @Nullable Instant runsOutAt, double left) {
  /** How far to look when the draw has no end. */
  static final int DAYS_MAX = 366;

  private static final long DAY_MILLIS = 86_400_000;
  private static final int STEPS_MAX = 5_000_000;

  static List<Forecast> of(Campaign draw, long drawsPerDay, @Nullable String tier, Instant now) {
    long from =
        Math.max(
            now.toEpochMilli(), requireNonNullElse(draw.settings().startsAt(), now).toEpochMilli());
    long to = Math.min(from + DAYS_MAX * DAY_MILLIS, millis(draw.settings().endsAt()));
    // Steps divide a day, and grow with the number of prizes so that the work is bounded.
    long stepsPerDay =
        Math.max(1, Math.min(96, STEPS_MAX / DAYS_MAX / Math.max(1, draw.items().size())));
    long step = -Math.floorDiv(-DAY_MILLIS, stepsPerDay);
    List<Flow> flows = draw.items().stream().map(item -> new Flow(draw, item, tier)).toList();
    Flow fallback =
        flows.stream()
            .filter(flow -> flow.prize.id().equals(draw.settings().fallback()))
            .findFirst()
            .orElse(null);
    double perMilli = (double) drawsPerDay / DAY_MILLIS;
    for (long at = from; at < to; at += step) {
      long until = Math.min(to, at + step);
      boolean firstDay = at - from < DAY_MILLIS;
      double losers = perMilli * (until - at);
      for (Flow flow : flows) {
        if (flow != fallback) {
          losers -= flow.give(perMilli * flow.odds, at, until, firstDay);
        }
      }
      if (fallback != null) {
        fallback.give(losers / (until - at), at, until, firstDay);
      }
    }
    return flows.stream()
        .map(
            flow ->
                new Forecast(
                    flow.prize, flow.firstDay, flow.runsOutAt, flow.prize.stock() - flow.given))
        .toList();
  }

  private static long millis(@Nullable Instant end) {
    return end == null ? Long.MAX_VALUE : end.toEpochMilli();
  }

  private static final class Flow {
    final Item prize;
    final Timeline.Times times;
    final double odds;
    double given;
    double firstDay;
    @Nullable Instant runsOutAt;

    Flow(Campaign draw, Item prize, @Nullable String tier) {
      BigDecimal usual = requireNonNullElse(prize.spec().probability(), BigDecimal.ZERO);
      this.prize = prize;
      this.times = Timeline.times(draw, prize.spec());
      this.odds =
          (tier == null ? usual : prize.spec().tiers().getOrDefault(tier, usual)).doubleValue();
      this.given = (double) (prize.held() + prize.sold());
    }

    /** Gives what is wanted in a step, as far as the released stock goes, and returns how much. */
    double give(double perMilli, long stepFrom, long stepTo, boolean onFirstDay) {
      long from = Math.max(stepFrom, times.start().toEpochMilli());
      long to = Math.min(stepTo, millis(times.end()));
      double free = released(to - 1) - given;
      if (to <= from || free <= 0 || perMilli <= 0) {
        return 0;
      }
      double units = Math.min(free, perMilli * (to - from));
      given = units < free ? given + units : released(to - 1);
      firstDay += onFirstDay ? units : 0;
      if (given >= prize.stock()) {
        runsOutAt = Instant.ofEpochMilli(from + Math.round(units / perMilli));
      }
      return units;
    }

    private double released(long at) {
      Release pace = prize.spec().release();
      if (pace == null) {
        return (double) prize.stock();
      }
      double periods =
          (double)
              Math.max(
                  0, Math.floorDiv(at - pace.from().toEpochMilli(), pace.every().toMillis()) + 1);
      return Math.min((double) prize.stock(), periods * pace.units());
    }
  }
}
