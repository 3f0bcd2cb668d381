package dev.doorbuster.server.sheet;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** One cell of a sheet, with the spaces around it removed. */
record Cell(String text, Type type) {
  static final Cell EMPTY = new Cell("", Type.TEXT);

  private static final int QUOTED_CHARS_MAX = 70;
  private static final Pattern BREAKS = Pattern.compile("[\\t\\v]++");

  /** What a workbook says about a cell. A text file has only text. */
  enum Type {
    TEXT,
    /** The text is a plain decimal, whatever the locale. */
    NUMBER,
    /** A number that the workbook shows as a percentage: the text 0.05 shows as 5%. */
    PERCENTAGE,
    DATE,
    ERROR
  }

  static Cell of(String typed) {
    int start = 0;
    int end = typed.length();
    while (start < end && invisible(typed.charAt(start))) {
      start++;
    }
    while (start < end && invisible(typed.charAt(end - 1))) {
      end--;
    }
    return new Cell(BREAKS.matcher(typed.substring(start, end)).replaceAll(" "), Type.TEXT);
  }

  private static boolean invisible(char c) {
    return Character.isWhitespace(c)
        || Character.isSpaceChar(c)
        || Character.getType(c) == Character.FORMAT;
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  boolean isNumber() {
    return type == Type.NUMBER || type == Type.PERCENTAGE;
  }

  /** Returns the text with full-width forms and no-break spaces turned into their ASCII twins. */
  String plain() {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }

  /** Returns the text fit for a message: quoted, short, and with no control character. */
  String quoted() {
    StringBuilder out = new StringBuilder("\"");
    text.codePoints()
        .limit(QUOTED_CHARS_MAX)
        .forEach(c -> out.appendCodePoint(Character.isISOControl(c) ? '?' : c));
    return out.append(out.length() <= text.length() ? "...\"" : "\"").toString();
  }
}
