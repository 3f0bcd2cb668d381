package dev.doorbuster.server.sheet;

import dev.doorbuster.DoorbusterException;
import java.util.List;

/**
 * Something that is wrong with a file, or in doubt.
 *
 * @param rows the rows that it is about: none, one or two
 * @param what carries the words, as a pattern and arguments that can be translated
 */
public record Finding(List<Integer> rows, DoorbusterException what) {
  /** Returns it in English. */
  public String message() {
    String words = what.getMessage().replaceFirst("^userLimit ", "user limit ");
    return switch (rows.size()) {
      case 0 -> words;
      case 1 -> "row " + rows.get(0) + ": " + words;
      default -> "rows " + rows.get(0) + " and " + rows.get(1) + ": " + words;
    };
  }

  int lastRow() {
    return rows.isEmpty() ? 0 : rows.get(rows.size() - 1);
  }
}
