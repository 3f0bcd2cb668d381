package dev.doorbuster.server.sheet;

import dev.doorbuster.DoorbusterException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as people in different countries write them, and never guesses. */
final class Numbers {
  private static final int CHARS_MAX = 40;
  private static final int WHOLE_DIGITS_MAX = 18;
  private static final String SPACED = "[1-9]\\d{0,2}(?:[ '’]\\d{3})+";
  private static final Pattern POINT_STYLE =
      Pattern.compile("(\\d+|" + SPACED + "|[1-9]\\d{0,2}(?:,\\d\\d)*(?:,\\d{3})+)(?:\\.(\\d*))?");
  private static final Pattern COMMA_STYLE =
      Pattern.compile("(\\d+|" + SPACED + "|[1-9]\\d{0,2}(?:\\.\\d{3})+)(?:,(\\d+))?");
  private static final Pattern EITHER_STYLE = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern SHARE =
      Pattern.compile("(-?(?:\\d+(?:[.,]\\d*)?|[.,]\\d+)(?:[eE][-+]?\\d{1,2})?) ?([%‰]?)");
  static final Pattern ROUNDED = Pattern.compile("\\d(?:[.,]\\d+[eE]\\+?|[eE]\\+)\\d+");

  private final boolean decimalCommas;

  /** Learns from all of a file's numbers whether its comma is the decimal mark. */
  Numbers(List<Cell> all) {
    decimalCommas = all.stream().anyMatch(Numbers::showsDecimalComma);
  }

  private static boolean showsDecimalComma(Cell cell) {
    String text = cell.plain().replace("%", "").strip();
    return text.length() <= CHARS_MAX
        && COMMA_STYLE.matcher(text).matches()
        && !POINT_STYLE.matcher(text).matches();
  }

  long whole(Column column, Cell cell) {
    String text = cell.plain();
    if (text.length() > CHARS_MAX) {
      throw refusal(column, cell, "is not a whole number");
    }
    if (ROUNDED.matcher(text).matches()) {
      text = withoutExponent(column, cell);
    }
    Matcher number = POINT_STYLE.matcher(text);
    if (!cell.isNumber() && EITHER_STYLE.matcher(text).matches()) {
      if (text.contains(",") == decimalCommas) {
        throw refusal(
            column, cell, "could be thousands or a fraction: write it with no point or comma");
      }
      number = decimalCommas ? COMMA_STYLE.matcher(text) : number;
    } else if (!number.matches()) {
      number = COMMA_STYLE.matcher(text);
    }
    if (!number.matches() || (number.group(2) != null && !number.group(2).matches("0*"))) {
      throw refusal(
          column, cell, text.matches("[-−]\\d.*") ? "is negative" : "is not a whole number");
    }
    String digits = number.group(1).replaceAll("\\D", "");
    if (digits.length() > WHOLE_DIGITS_MAX) {
      throw refusal(column, cell, "is too large");
    }
    return Long.parseLong(digits);
  }

  /** 1.200E+03 spells every digit of 1200, but 1.2E+03 is also how a spreadsheet shows 1249. */
  private static String withoutExponent(Column column, Cell cell) {
    String text = cell.plain().replace(',', '.');
    if (!text.matches(".*[eE]\\+?\\d\\d?") || new BigDecimal(text).scale() < 0) {
      throw refusal(column, cell, "may have been rounded by a spreadsheet: write every digit");
    }
    BigDecimal value = new BigDecimal(text).stripTrailingZeros();
    if (value.scale() > 0) {
      throw refusal(column, cell, "is not a whole number");
    }
    return value.toPlainString();
  }

  /** Reads a probability. The column's title gives the unit of a cell that has none. */
  static BigDecimal share(Cell cell, Cell title) {
    Matcher share = SHARE.matcher(cell.plain());
    if (cell.text().length() > CHARS_MAX || !share.matches()) {
      throw refusal(Column.PROBABILITY, cell, "is not a number such as 0.005 or 0.5%");
    }
    boolean hasUnit = !share.group(2).isEmpty() || cell.type() == Cell.Type.PERCENTAGE;
    String unit = hasUnit ? share.group(2) : title.plain();
    BigDecimal value =
        new BigDecimal(share.group(1).replace(',', '.'))
            .movePointLeft(unit.contains("%") ? 2 : unit.contains("‰") ? 3 : 0);
    if (value.compareTo(BigDecimal.ONE) > 0) {
      throw refusal(Column.PROBABILITY, cell, "is more than 1: write five percent as 0.05 or 5%");
    }
    return value;
  }

  private static DoorbusterException refusal(Column column, Cell cell, String problem) {
    return DoorbusterException.invalid(column.label(), cell.quoted() + " " + problem);
  }
}
