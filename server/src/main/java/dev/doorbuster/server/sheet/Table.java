package dev.doorbuster.server.sheet;

import dev.doorbuster.DoorbusterException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the header among a sheet's first rows, and keeps the rows below it. */
final class Table {
  static final int ITEMS_MAX = 10_000;

  private static final int TITLE_ROWS_MAX = 50;
  private static final int ROWS_MAX = 1_048_576;

  private final boolean text;
  private final List<Row> rows = new ArrayList<>();
  private @Nullable Header header;
  private int titleRows;

  private Table(boolean text) {
    this.text = text;
  }

  static Table ofText() {
    return new Table(true);
  }

  static Table ofWorkbook() {
    return new Table(false);
  }

  /** Takes the next row, and tells whether reading on can still lead anywhere. */
  boolean offer(Row row) {
    if (row.number() > ROWS_MAX) {
      throw row.refusal("the file has more rows than a sheet can hold");
    }
    if (row.isFiller()) {
      return true;
    }
    if (header == null || !header.isComplete()) {
      Header candidate = new Header(row);
      if (candidate.isComplete() || candidate.known() > known()) {
        header = candidate;
      }
      return hasHeader() || ++titleRows < TITLE_ROWS_MAX;
    }
    // Lists that were pasted one below the other repeat their header.
    if (!row.cells().equals(header.row().cells())) {
      rows.add(row);
    }
    // Leaves room for a row of totals. The count of items is checked as they are read.
    if (rows.size() > 2 * ITEMS_MAX) {
      throw tooMany(rows.get(ITEMS_MAX));
    }
    return true;
  }

  static DoorbusterException tooMany(Row row) {
    return row.refusal("a campaign holds at most " + ITEMS_MAX + " items");
  }

  /** Tells whether separators, which a number can contain by mistake, made the cells. */
  boolean isText() {
    return text;
  }

  boolean hasHeader() {
    return header != null && header.isComplete();
  }

  boolean hasRows() {
    return !rows.isEmpty();
  }

  /** Tells whether this reading of a file comes nearer to a list of items than another. */
  boolean closerThan(Table other) {
    return hasRows() || (!other.hasRows() && known() > other.known());
  }

  private int known() {
    return header == null ? 0 : header.known();
  }

  /** Returns the row that comes nearest to a header. */
  Header header() {
    if (header == null) {
      throw DoorbusterException.invalid(
          "file",
          "has no header: it must be CSV or xlsx, with a row that names the columns id and stock");
    }
    return header;
  }

  List<Row> rows() {
    return rows;
  }
}
