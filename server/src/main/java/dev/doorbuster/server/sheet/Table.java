package dev.doorbuster.server.sheet;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.DoorbusterException.invalid;

import dev.doorbuster.DoorbusterException;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The list in a file: its header, and the rows below it.
 *
 * @param rowsAbove how many rows that are not filler stand above the first of the list
 * @param whole whether the header has every column that is required, and a row below it
 */
record Table(SheetFile.Grid grid, Header header, int rowsAbove, boolean whole) {
  private static final int TITLE_ROWS_MAX = 50;

  /** Finds the row that comes nearest to a header, on any sheet and at any separator. */
  static Table find(SheetFile file, FileReading.Layout layout, ImportOptions options) {
    Table best = null;
    for (SheetFile.Grid grid : file.grids()) {
      Iterator<SheetRow> rows = grid.rows().filter(row -> !row.isFiller()).iterator();
      boolean named = false;
      for (int above = 1; !named && above <= TITLE_ROWS_MAX && rows.hasNext(); above++) {
        Header header = new Header(rows.next(), layout.columns(), options);
        named = header.used().containsAll(layout.required());
        Table table = new Table(grid, header, above, named && rows.hasNext());
        if (best != null && best.whole && table.whole && !grid.name().isEmpty()) {
          String both = Question.listed(List.of(best.grid.name(), grid.name()));
          throw invalid("file", "has rows on the sheets %s: hide or delete one", both);
        }
        if (best == null
            || (!best.whole && (table.whole || header.likeness() > best.header.likeness()))) {
          best = table;
        }
      }
    }
    if (best == null || best.header.likeness() == 0) {
      throw invalid("file", "has no header: it must be CSV or xlsx, with a row of titles");
    }
    return best;
  }

  /** Starts a pass. Lists that were pasted one below the other repeat their header. */
  Stream<SheetRow> rows() {
    Stream<SheetRow> below = grid.rows().filter(row -> !row.isFiller()).skip(rowsAbove);
    return below.filter(row -> !row.cells().equals(header.row.cells()));
  }

  boolean isBlank(Column column) {
    return rows().allMatch(row -> row.fault() == null && header.cell(row, column).isEmpty());
  }

  /** Throws if a row is damaged, or a separator or a quotation mark has cut it into wrong cells. */
  void checkShape(SheetRow row, Column figure) {
    if (row.fault() != null) {
      throw row.fault();
    }
    int width = header.row.cells().size();
    int place = header.place(figure);
    if (row.cells().stream().anyMatch(cell -> cell.type() == Cell.Type.LINES)
        && lines(row).filter(line -> couldBeRow(line, width, place)).count() > 1) {
      throw DoorbusterException.of(
          INVALID, "a stray quotation mark has swallowed the next row: double each one in a value");
    }
    // An unquoted 1,200 makes a stock of 1 and a limit of 200, and may leave only an empty cell.
    if (row.typed().size() > width
        && ((row.cell(place).text() + "," + row.cell(place + 1).text()).matches("\\d{1,3},\\d{3}")
            || !row.cells().stream().skip(width).allMatch(Cell::isEmpty))) {
      throw DoorbusterException.of(
          INVALID,
          "this row has %s cells and the header has %s: put quotes around a value that contains the separator",
          row.typed().size(),
          width);
    }
  }

  /** Returns a row's lines as they would be cut if its values of several lines had no quotes. */
  private Stream<String[]> lines(SheetRow row) {
    return row.typed().stream()
        .map(value -> value.lines().count() > 1 ? value : value.replace(grid.separator(), ""))
        .collect(Collectors.joining(grid.separator()))
        .lines()
        .map(line -> line.split(Pattern.quote(grid.separator()), -1));
  }

  private static boolean couldBeRow(String[] cells, int width, int figure) {
    String count = figure >= 0 && figure < cells.length ? cells[figure].strip() : "";
    return count.isEmpty() ? cells.length >= width : Numbers.isFigure(count);
  }
}
