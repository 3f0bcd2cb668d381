package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;

import dev.doorbuster.DoorbusterException;

/** Tells the rows that add up others from the rows of the list, in one pass from the top. */
final class TotalRows {
  private final FileReading<?> file;
  private final Column figure;
  private long sum;
  private long sinceTotal;
  private int rows;

  TotalRows(FileReading<?> file) {
    this.file = file;
    this.figure = file.layout.figure();
  }

  boolean isTotal(SheetRow row, boolean last) {
    long count = count(row);
    boolean total =
        rows > 0
            && (file.raw(row, figure).type() == Cell.Type.SUM
                || (isCalledOne(row) ? addsUp(count, last) : last && isSum(row, count)));
    sinceTotal = total ? 0 : sinceTotal + Math.max(0, count);
    sum += total ? 0 : Math.max(0, count);
    rows++;
    return total;
  }

  private boolean isCalledOne(SheetRow row) {
    return file.layout.required().stream()
            .map(column -> column == figure ? Cell.EMPTY : file.raw(row, column))
            .allMatch(label -> label.isEmpty() || Words.has("total", label))
        && row.cells().stream().anyMatch(cell -> Words.has("total", cell));
  }

  private boolean addsUp(long count, boolean last) {
    // After a bad row, the sum so far proves nothing.
    if (count >= 0 && count != sum && count != sinceTotal && file.findings.problemCount() == 0) {
      throw invalid(figure.field, "%s is given as a total, but the rows above make %s", count, sum);
    }
    return count >= 0 || last;
  }

  private boolean isSum(SheetRow row, long count) {
    String answer = file.findings.options.get("lastRow");
    // Two rows are often equal, and a total has no state or time.
    boolean bare =
        file.raw(row, Column.STATE).isEmpty() && file.raw(row, Column.CREATED_AT).isEmpty();
    if (count != sum || count <= 0 || rows < 2 || !bare) {
      return count == sum && answer.equals("total");
    }
    var why = invalid(figure.field, "%s is the sum of the rows above: it may be a total", count);
    file.findings.ask("lastRow", row.number(), why, "total", "total", "data");
    return !answer.equals("data");
  }

  private long count(SheetRow row) {
    try {
      return file.raw(row, figure).isEmpty() ? -1 : file.fields().count(row, figure);
    } catch (DoorbusterException badRow) {
      return -1;
    }
  }
}
