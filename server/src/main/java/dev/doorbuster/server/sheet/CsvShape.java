package dev.doorbuster.server.sheet;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells when a separator or a quotation mark has cut a row of text into the wrong cells. */
final class CsvShape {
  private final int width;
  private final int figure;
  private final String separator;

  CsvShape(Header header, Column figure, String separator) {
    this.width = header.width();
    this.figure = header.place(figure);
    this.separator = separator;
  }

  @Nullable DoorbusterException faultOf(List<String> values) {
    for (int place = 0; place < values.size(); place++) {
      if (swallowsRows(values, place)) {
        return DoorbusterException.of(
            Code.INVALID,
            "a stray quotation mark in %s has swallowed the next row: put quotes around the value,"
                + " and double each one inside it",
            Cell.of(values.get(place).lines().findFirst().orElse("")).quoted());
      }
    }
    if (values.size() <= width) {
      return null;
    }
    // An unquoted 1,200 makes a stock of 1 and a limit of 200, and may leave only an empty cell.
    boolean splitNumber =
        at(values, figure).matches("\\d{1,3}") && at(values, figure + 1).matches("\\d{3}");
    if (!splitNumber && values.stream().skip(width).map(Cell::of).allMatch(Cell::isEmpty)) {
      return null;
    }
    return DoorbusterException.of(
        Code.INVALID,
        "this row has %s cells and the header has %s: put quotes around a value that contains the"
            + " separator",
        values.size(),
        width);
  }

  /**
   * A value may have several lines. It is rows that ran together if, with its quotes taken away,
   * its first line ends one row and a later line makes another.
   */
  private boolean swallowsRows(List<String> values, int place) {
    String value = values.get(place);
    if (value.indexOf('\n') < 0 && value.indexOf('\r') < 0) {
      return false;
    }
    List<List<String>> rows = new ArrayList<>();
    for (String line : value.split("\r\n|\r|\n", -1)) {
      rows.add(new ArrayList<>(List.of(line.split(Pattern.quote(separator), -1))));
    }
    List<String> first = rows.get(0);
    // Rows may leave out their last cells, so with a lone quote in sight a shorter line will do.
    boolean loneQuote = String.join("", first).chars().filter(c -> c == '"').count() % 2 == 1;
    int cellsMin = loneQuote && figure >= 0 ? figure + 1 : width;
    rows.stream().skip(1).forEach(row -> row.replaceAll(cell -> cell.replace("\"", "")));
    first.addAll(0, values.subList(0, place));
    rows.get(rows.size() - 1).addAll(values.subList(place + 1, values.size()));
    Stream<List<String>> later = rows.stream().skip(1).filter(row -> row.size() >= cellsMin);
    // The figure to look for is the one that lies inside the value.
    return first.size() >= cellsMin
        && (place <= figure
            ? hasFigure(first) && later.findAny().isPresent()
            : later.anyMatch(this::hasFigure));
  }

  private boolean hasFigure(List<String> row) {
    String text = at(row, figure);
    return text.isEmpty() ? row.size() >= width : Numbers.isFigure(text);
  }

  private static String at(List<String> row, int place) {
    return place >= 0 && place < row.size() ? Cell.of(row.get(place)).plain() : "";
  }
}
