package dev.doorbuster.bench.page;

import java.util.List;
import java.util.Locale;

/** A bar chart of the rates, in SVG: a panel for each run, each with a linear scale of its own. */
final class Chart {
  private static final int MARGIN = 20;
  private static final int PANEL_WIDTH = 450;
  private static final int NAME_WIDTH = 125;
  private static final int BAR_WIDTH_MAX = 230;
  private static final int ROW_HEIGHT = 20;
  private static final int HEADING_HEIGHT = 56;

  private final StringBuilder shapes = new StringBuilder();

  private Chart() {}

  static String of(List<Result> results) {
    Chart chart = new Chart();
    chart.text(
        MARGIN,
        26,
        "quiet",
        "Answers a second: the median round, and a line from the slowest round to the fastest."
            + " Doorbuster is orange. Each panel has its own scale.");
    int top = 58;
    for (int first = 0; first < results.size(); first += 2) {
      int rows = 0;
      for (int column = 0; column < 2 && first + column < results.size(); column++) {
        Result result = results.get(first + column);
        chart.panel(result, MARGIN + column * PANEL_WIDTH, top);
        rows = Math.max(rows, result.contenders().size());
      }
      top += HEADING_HEIGHT + rows * ROW_HEIGHT;
    }
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$d %2$d" width="%1$d" height="%2$d" role="img">
        <title>Answers a second in each scenario</title>
        <style>text{font:12px sans-serif;fill:#1f2328}.title{font-weight:bold;font-size:13px}.quiet{fill:#59636e}.name{text-anchor:end}.ours{fill:#d9480f}.other{fill:#9aa4af}line{stroke:#1f2328}</style>
        <rect width="100%%" height="100%%" rx="6" fill="#fff"/>
        %3$s</svg>
        """,
        2 * MARGIN + 2 * PANEL_WIDTH,
        top - MARGIN,
        chart.shapes);
  }

  private void panel(Result result, int left, int top) {
    text(left, top, "title", result.label().replace("`", ""));
    text(left, top + 16, "quiet", result.scenario().title());
    double greatest =
        result.contenders().stream()
            .mapToDouble(name -> bound(result, "perSecondMax", name))
            .max()
            .orElse(1);
    double scale = BAR_WIDTH_MAX / greatest;
    int start = left + NAME_WIDTH;
    int y = top + 26;
    for (String name : result.contenders()) {
      double min = start + scale * bound(result, "perSecondMin", name);
      double max = start + scale * bound(result, "perSecondMax", name);
      text(start - 8, y + 11, "name", name);
      shapes.append(
          String.format(
              Locale.ROOT,
              """
              <rect x="%d" y="%d" width="%.1f" height="14" class="%s"/>
              <line x1="%.1f" x2="%.1f" y1="%7$d" y2="%7$d"/>
              """,
              start,
              y,
              Math.max(1, scale * result.rate(name)),
              !Result.isPeer(name) ? "ours" : "other",
              min,
              max,
              y + 7));
      text((int) max + 7, y + 11, "value", Result.number(result.rate(name)));
      y += ROW_HEIGHT;
    }
  }

  /** A single round has no spread. */
  private static double bound(Result result, String figure, String name) {
    double bound = result.figure(figure, name);
    return Double.isNaN(bound) ? result.rate(name) : bound;
  }

  private void text(int x, int y, String style, String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;");
    shapes.append(
        "<text x=\"" + x + "\" y=\"" + y + "\" class=\"" + style + "\">" + escaped + "</text>\n");
  }
}
