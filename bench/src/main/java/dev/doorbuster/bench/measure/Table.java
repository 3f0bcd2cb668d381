package dev.doorbuster.bench.measure;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Lays a report out as text: a column for each contender, a row for each figure. */
final class Table {
  private final Report report;
  private final Set<String> names = new LinkedHashSet<>();
  private final List<List<String>> rows = new ArrayList<>();

  Table(Report report) {
    this.report = report;
    names.addAll(report.settings.keySet());
    report.figures.values().forEach(byName -> names.addAll(byName.keySet()));
  }

  String render() {
    row("", name -> name);
    row("setting", name -> report.settings.getOrDefault(name, ""));
    report.figures.forEach((figure, byName) -> figure(figure, byName, true));
    if (!report.costs.isEmpty()) {
      row("for each operation:", name -> "");
      report.costs.forEach((cost, byName) -> figure("  " + cost, byName, false));
    }
    StringBuilder text = new StringBuilder(report.scenario).append('\n');
    report.setup.forEach((part, what) -> text.append("  " + part + ": " + what + "\n"));
    text.append('\n');
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        String padding = " ".repeat(width(column) - cell.length());
        line.append(column == 0 ? cell + padding : "   " + padding + cell);
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    text.append('\n');
    for (Report.Target target : report.targets) {
      text.append(target.met() ? "met     " : "MISSED  ")
          .append(target.what() + ": " + number(target.value()))
          .append(target.atLeast() ? " (at least " : " (at most ")
          .append(number(target.bound()) + ")\n");
    }
    report.notes.forEach(note -> text.append("note    " + note + "\n"));
    return text.toString();
  }

  private void figure(String figure, Map<String, Series> byName, boolean withSpread) {
    boolean allZero = byName.values().stream().allMatch(series -> series.max() == 0);
    if (byName.isEmpty() || (allZero && !withSpread)) {
      return;
    }
    row(figure, name -> byName.containsKey(name) ? number(byName.get(name).median()) : "");
    if (withSpread && byName.values().stream().anyMatch(series -> series.min() < series.max())) {
      row("  spread", name -> byName.containsKey(name) ? spread(byName.get(name)) : "");
    }
  }

  private void row(String label, Function<String, String> cell) {
    List<String> row = new ArrayList<>(List.of(label));
    names.forEach(name -> row.add(cell.apply(name)));
    rows.add(row);
  }

  private int width(int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
  }

  private static String spread(Series series) {
    return number(series.min()) + " to " + number(series.max());
  }

  private static String number(double value) {
    BigDecimal rounded = Report.rounded(value);
    return rounded.scale() <= 0
        ? String.format(Locale.ROOT, "%,d", rounded.longValue())
        : rounded.toPlainString();
  }
}
