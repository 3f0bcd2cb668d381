package dev.doorbuster.server.console;

import dev.doorbuster.Forecast;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Writes what a forecast's trials gave as ranges, from the lowest to the highest. */
final class Spread {
  private Spread() {}

  static String firstDay(List<Forecast> prizes) {
    int trials = prizes.isEmpty() ? 0 : prizes.get(0).trials().size();
    return range(
        IntStream.range(0, trials)
            .mapToLong(
                i -> prizes.stream().mapToLong(one -> one.trials().get(i).firstDay()).sum()));
  }

  static String left(Forecast prize) {
    return range(prize.trials().stream().mapToLong(Forecast.Trial::left));
  }

  static String runsOut(Visit visit, Forecast prize, ZoneId zone) {
    List<Instant> times =
        prize.trials().stream()
            .map(Forecast.Trial::runsOutAt)
            .filter(Objects::nonNull)
            .map(time -> time.truncatedTo(ChronoUnit.MINUTES))
            .sorted()
            .toList();
    if (times.isEmpty()) {
      return visit.t(prize.trials().get(0).left() == 0 ? "forecast.gone" : "forecast.lasts");
    }
    String first = Formats.typed(times.get(0), zone);
    return times.size() < prize.trials().size()
        ? visit.t("forecast.maybe", first, times.size(), prize.trials().size())
        : range(first, Formats.typed(times.get(times.size() - 1), zone));
  }

  private static String range(LongStream figures) {
    LongSummaryStatistics all = figures.summaryStatistics();
    return all.getCount() == 0
        ? "0"
        : range(Formats.number(all.getMin()), Formats.number(all.getMax()));
  }

  private static String range(String low, String high) {
    return low.equals(high) ? low : low + " – " + high;
  }
}
