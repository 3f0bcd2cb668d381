package dev.doorbuster.server.sheet;

import dev.doorbuster.DoorbusterException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One cell of a sheet, with the spaces around it removed, and the formula behind it if any. */
record Cell(String text, Type type, @Nullable String formula) {
  static final Cell EMPTY = new Cell("", Type.TEXT);

  private static final int QUOTED_CHARS_MAX = 70;
  private static final Pattern BREAKS = Pattern.compile("[\\t\\v]++");

  private static final Pattern REMARK = Pattern.compile("[(\\[【]([^()\\[\\]【】]*)[)\\]】]");
  private static final Pattern NOISE = Pattern.compile("[^\\p{L}\\p{N}]");
  // The two ways in which people keep a spreadsheet's hands off leading zeros.
  private static final Pattern FORCED_TEXT = Pattern.compile("=\"(.*)\"|'(.*)");

  /** What a workbook says about a cell. A text file has only text. */
  enum Type {
    TEXT,
    /** Text of several lines, or with tabs, which have become spaces. */
    LINES,
    /** A value in JSON, which no spreadsheet has touched. */
    EXACT,
    /** The text is a plain decimal, whatever the locale. */
    NUMBER,
    /** A number that the workbook shows as a percentage: the text 0.05 shows as 5%. */
    PERCENTAGE,
    /** The text is a local date, or date and time, in ISO 8601. */
    DATE,
    ERROR
  }

  Cell(String text, Type type) {
    this(text, type, null);
  }

  static Cell of(String typed) {
    if (typed.isEmpty()) {
      return EMPTY;
    }
    int start = 0;
    int end = typed.length();
    while (start < end && invisible(typed.charAt(start))) {
      start++;
    }
    while (start < end && invisible(typed.charAt(end - 1))) {
      end--;
    }
    String text = typed.substring(start, end);
    Matcher breaks = BREAKS.matcher(text);
    return breaks.find() ? new Cell(breaks.replaceAll(" "), Type.LINES) : new Cell(text, Type.TEXT);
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

  /** Returns the cell, unless a spreadsheet or a wrong encoding has spoilt it. */
  Cell intact(Column column) {
    if (type == Type.DATE) {
      throw DoorbusterException.invalid(
          column.field(), "has been turned into a date: format it as text, and enter it again");
    }
    if (type == Type.ERROR) {
      throw DoorbusterException.invalid(
          column.field(), "%s is a formula with no result: enter the value", quoted());
    }
    if (text.indexOf('\uFFFD') >= 0) {
      throw DoorbusterException.invalid(
          column.field(),
          "%s has damaged characters: name the encoding, or save the file as CSV UTF-8",
          quoted());
    }
    return this;
  }

  /** Returns the text as an id, in which every digit counts. */
  String identifier(Column column) {
    if (type == Type.EXACT) {
      return text;
    }
    if (type == Type.LINES) {
      throw DoorbusterException.invalid(
          column.field(), "%s is not one value on one line", quoted());
    }
    if (Numbers.ROUNDED.matcher(plain()).matches()
        || (isNumber() && text.replaceFirst("^0+", "").length() > XlsxFile.NUMBER_DIGITS_MAX)) {
      throw DoorbusterException.invalid(
          column.field(),
          "%s has been rounded by a spreadsheet: format the column as text, and enter it again",
          quoted());
    }
    return text;
  }

  /** Returns the text without what keeps a spreadsheet from reading it as a number. */
  static String unguarded(String text) {
    Matcher forced = FORCED_TEXT.matcher(text);
    return forced.matches() ? forced.replaceFirst("$1$2") : text;
  }

  /** Returns a title without case, spaces, punctuation or a remark in brackets. */
  String key() {
    return NOISE.matcher(withoutRemarks()).replaceAll("").toLowerCase(Locale.ROOT);
  }

  String withoutRemarks() {
    return REMARK.matcher(plain()).replaceAll("").strip();
  }

  /** Returns what a title says in brackets. */
  List<String> remarks() {
    return REMARK.matcher(plain()).results().map(remark -> remark.group(1)).toList();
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
