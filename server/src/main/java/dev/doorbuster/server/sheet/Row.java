package dev.doorbuster.server.sheet;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.util.List;

/** One row of a sheet, under the number that a spreadsheet shows beside it. */
record Row(int number, List<Cell> cells, boolean hidden) {
  Cell cell(int index) {
    return index >= 0 && index < cells.size() ? cells.get(index) : Cell.EMPTY;
  }

  /** Tells whether the row is empty, a rule drawn with dashes or backticks, or a comment. */
  boolean isFiller() {
    List<String> texts = cells.stream().filter(c -> !c.isEmpty()).map(Cell::text).toList();
    return texts.stream().allMatch(t -> t.chars().allMatch(c -> "-=_*`".indexOf(c) >= 0))
        || (texts.size() == 1
            && cell(0).type() == Cell.Type.TEXT
            && cell(0).text().startsWith("#"));
  }

  DoorbusterException refusal(String problem) {
    return refusal(number, problem);
  }

  static DoorbusterException refusal(long number, String problem) {
    return new DoorbusterException(Code.INVALID, "row " + number + ": " + problem);
  }
}
