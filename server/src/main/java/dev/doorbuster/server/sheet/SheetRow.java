package dev.doorbuster.server.sheet;

import dev.doorbuster.DoorbusterException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a sheet, under the number that a spreadsheet shows beside it.
 *
 * @param fault why its cells cannot be trusted, if they cannot
 */
record SheetRow(int number, List<Cell> cells, @Nullable DoorbusterException fault) {
  Cell cell(int index) {
    return index >= 0 && index < cells.size() ? cells.get(index) : Cell.EMPTY;
  }

  /** Tells whether the row is empty, a rule drawn with dashes or backticks, or a comment. */
  boolean isFiller() {
    List<String> texts = cells.stream().filter(c -> !c.isEmpty()).map(Cell::text).toList();
    return texts.stream().allMatch(t -> t.chars().allMatch(c -> "-=_*`".indexOf(c) >= 0))
        || (texts.size() == 1
            && cell(0).type() != Cell.Type.ERROR
            && cell(0).text().startsWith("#"));
  }
}
