package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;

import dev.doorbuster.DoorbusterException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One cell of a sheet, with the spaces around it removed.
 *
 * @param remark what a workbook shows beside the number, if that is not understood
 */
record Cell(String text, Type type, String remark) {
  static final Cell EMPTY = new Cell("", Type.TEXT);

  private static final int SHOWN_CHARS_MAX = 70;
  private static final Pattern BREAKS = Pattern.compile("[\\t\\v]++");
  private static final Pattern NOISE = Pattern.compile("[^\\p{L}\\p{N}]");
  private static final Pattern ERROR = Pattern.compile("#(?:N/A|NAME\\?|(?:DIV/0|REF|VALUE|NUM)!)");
  // The two ways in which people keep a spreadsheet's hands off leading zeros.
  private static final Pattern FORCED_TEXT = Pattern.compile("=\"(.*)\"|'(.*)");

  /** What a workbook says about a cell. A text file has only text. */
  enum Type {
    TEXT,
    /** Text of several lines, or with tabs, which have become spaces. */
    LINES,
    /** A value in JSON, which no spreadsheet has touched. */
    EXACT,
    /** The text is a plain decimal, whatever the locale, and the unit that it is shown with. */
    NUMBER,
    /** A formula that adds up its own column. */
    SUM,
    /** The text is a local date, or date and time, in ISO 8601. */
    DATE,
    ERROR
  }

  Cell(String text, Type type) {
    this(text, type, "");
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

  /** UTF-16 that is taken for anything else has a NUL beside each letter. */
  static boolean isAscii(String text) {
    return text.chars().allMatch(c -> c > 0 && c < 128);
  }

  /** Returns the text with full-width forms and no-break spaces turned into their ASCII twins. */
  String plain() {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }

  /** Returns the text without case, spaces or punctuation. */
  String word() {
    return NOISE.matcher(plain()).replaceAll("").toLowerCase(Locale.ROOT);
  }

  boolean isError() {
    return type == Type.ERROR || (type == Type.TEXT && ERROR.matcher(text).matches());
  }

  /** Returns the cell, unless a spreadsheet or a wrong encoding has spoilt it. */
  Cell intact(Column column) {
    if (type == Type.DATE && column.holds != Column.Holds.TIME) {
      throw invalid(column.field, "has been turned into a date: enter it again as text");
    }
    if (isError()) {
      throw fault(column, "%s is a formula with no result: enter the value");
    }
    if (text.indexOf('\uFFFD') >= 0) {
      throw fault(column, "%s has damaged characters: name the encoding");
    }
    return this;
  }

  /** Returns the text as an id, in which every digit counts. */
  String identifier(Column column) {
    if (type == Type.EXACT) {
      return text;
    }
    if (type == Type.LINES) {
      throw fault(column, "%s is not one value on one line");
    }
    if (!remark.isEmpty()) {
      throw invalid(column.field, "%s is shown with %s: enter it as text", quoted(), quote(remark));
    }
    if (Numbers.ROUNDED.matcher(plain()).matches()
        || (type == Type.NUMBER
            && text.replaceFirst("^0+", "").length() > XlsxFile.NUMBER_DIGITS_MAX)) {
      throw fault(column, "%s has been rounded by a spreadsheet: enter it again as text");
    }
    return text;
  }

  /** Returns the text without what keeps a spreadsheet from reading it as a number. */
  static String unguarded(String text) {
    Matcher forced = FORCED_TEXT.matcher(text);
    return forced.matches() ? forced.replaceFirst("$1$2") : text;
  }

  /** Returns the text fit to be shown: short, and with no control character. */
  String shown() {
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .limit(SHOWN_CHARS_MAX)
        .forEach(c -> out.appendCodePoint(Character.isISOControl(c) ? '?' : c));
    return out.length() < text.length() ? out + "..." : out.toString();
  }

  String quoted() {
    return '"' + shown() + '"';
  }

  /** Returns a problem with this cell, whose text stands for the pattern's {@code %s}. */
  DoorbusterException fault(Column column, String pattern) {
    return invalid(column.field, pattern, quoted());
  }

  static String quote(String text) {
    return of(text).quoted();
  }
}
