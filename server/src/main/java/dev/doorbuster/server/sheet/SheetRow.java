package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;

import dev.doorbuster.DoorbusterException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a sheet, under the number that a spreadsheet shows beside it.
 *
 * @param typed the values of a row of CSV, with their line breaks
 * @param fault why its cells cannot be trusted, if they cannot
 */
record SheetRow(
    int number, List<Cell> cells, List<String> typed, @Nullable DoorbusterException fault) {
  static final int CHARS_MAX = 100_000;

  static SheetRow of(int number, List<Cell> cells) {
    return new SheetRow(number, cells, List.of(), null);
  }

  static SheetRow bad(int number, DoorbusterException why) {
    return new SheetRow(number, List.of(), List.of(), why);
  }

  static SheetRow tooLong(int number) {
    return bad(number, invalid("file", "has a row of over %s characters", CHARS_MAX));
  }

  Cell cell(int index) {
    return index >= 0 && index < cells.size() ? cells.get(index) : Cell.EMPTY;
  }

  /** Tells whether the row is empty, a rule drawn with dashes or backticks, or a comment. */
  boolean isFiller() {
    boolean comment = cell(0).type() != Cell.Type.ERROR && cell(0).text().startsWith("#");
    return (fault == null || !cells.isEmpty())
        && cells.stream()
            .skip(comment ? 1 : 0)
            .allMatch(cell -> cell.text().chars().allMatch(c -> "-=_*`".indexOf(c) >= 0));
  }
}
