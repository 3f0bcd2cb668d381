package dev.doorbuster.server.console;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Report;
import dev.doorbuster.Report.Point;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Points of one length, as paths in a box that is a unit wide for each and 100 high. They are drawn
 * here, so that a report that is printed or saved keeps its charts.
 */
record TimeChart(List<Point> points) {
  private static final int SECONDS_MIN = 20;
  private static final int SECONDS_AROUND = 3;
  private static final int LABELS = 4;

  /** Returns the report's points by the second, up to where they fall quiet, or null if all are. */
  static @Nullable TimeChart ofOpening(Report report) {
    Instant from = report.opening().minusSeconds(SECONDS_AROUND + 1);
    List<Point> seconds =
        report.timeline().stream()
            .filter(point -> point.seconds() == 1 && point.at().isAfter(from))
            .toList();
    int last = seconds.size() - 1;
    while (last >= 0 && requests(seconds.get(last)) == 0) {
      last--;
    }
    int shown = Math.min(seconds.size(), Math.max(SECONDS_MIN, last + 1 + SECONDS_AROUND));
    return last < 0 ? null : new TimeChart(seconds.subList(0, shown));
  }

  /**
   * Returns the time in which there were requests, or null if the opening's chart shows them all.
   */
  static @Nullable TimeChart ofWhole(
      CampaignHandle handle, Report report, @Nullable TimeChart opening) {
    List<Point> busy = report.timeline().stream().filter(point -> requests(point) > 0).toList();
    if (busy.isEmpty() || (opening != null && opening.points.containsAll(busy))) {
      return null;
    }
    Point last = busy.get(busy.size() - 1);
    Instant first = busy.get(0).at();
    Instant end = last.at().plusSeconds(last.seconds());
    // Stock is drawn as each point leaves it, so what there was at first needs a point before.
    Instant from = first.minus(Duration.between(first, end).dividedBy(10));
    List<Point> points = handle.timeline(from, end);
    return points.isEmpty() ? null : new TimeChart(points);
  }

  static long refused(Point point) {
    return point.refusals().values().stream().mapToLong(Long::longValue).sum();
  }

  static long requests(Point point) {
    return point.grants() + refused(point);
  }

  long seconds() {
    return points.get(0).seconds();
  }

  /** Returns a round and even number that no value is above. */
  long top(ToLongFunction<Point> value) {
    long most = points.stream().mapToLong(value).max().orElse(0);
    long step = 2;
    while (most > 20 * step) {
      step *= step == 2 ? 5 : 10;
    }
    return Math.max(1, (most + step - 1) / step) * step;
  }

  /** A value that is not 0 always shows. */
  String bars(ToLongFunction<Point> value, long top) {
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < points.size(); i++) {
      long count = value.applyAsLong(points.get(i));
      if (count > 0) {
        double height = Math.max(1, 100.0 * count / top);
        path.append(String.format(Locale.ROOT, "M%d.1 100v-%.1fh.8V100z", i, height));
      }
    }
    return path.toString();
  }

  /** Returns the line of the available units, in steps. */
  String stock(long top) {
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < points.size(); i++) {
      double y = 100 - 100.0 * points.get(i).available() / top;
      path.append(String.format(Locale.ROOT, i == 0 ? "M0 %.1fh1" : "V%.1fh1", y));
    }
    return path.toString();
  }

  /** Returns the times at even steps from one edge to the other. */
  List<String> labels(ZoneId zone) {
    long length = seconds() * points.size();
    DateTimeFormatter format =
        DateTimeFormatter.ofPattern(
            length <= 3600
                ? "HH:mm:ss"
                : length <= 86_400 ? "HH:mm" : length <= 30 * 86_400 ? "MM-dd HH:mm" : "uuuu-MM-dd",
            Locale.ROOT);
    return IntStream.range(0, LABELS)
        .mapToObj(i -> points.get(0).at().plusSeconds(length * i / (LABELS - 1)))
        .map(time -> format.format(time.atZone(zone)))
        .toList();
  }
}
