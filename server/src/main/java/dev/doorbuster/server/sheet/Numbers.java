package dev.doorbuster.server.sheet;

import dev.doorbuster.DoorbusterException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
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
      Pattern.compile("(-?(?:\\d+(?:[.,]\\d*)?|[.,]\\d+)(?:[eE][-+]?\\d{1,2})?) ?([%‰‱]?)");
  private static final Pattern FIGURE = Pattern.compile("[-−]?[.,]?\\d[\\d.,'’ ]*[%‰‱]?");
  static final Pattern ROUNDED = Pattern.compile("\\d(?:[.,]\\d+[eE]\\+?|[eE]\\+)\\d+");

  private final boolean decimalCommas;
  private final boolean thousandsCommas;

  /** Learns what the file's comma means, from all its numbers and from its separator. */
  Numbers(List<Cell> all, String separator) {
    decimalCommas = all.stream().anyMatch(cell -> fitsOnly(cell, COMMA_STYLE, POINT_STYLE));
    // A system separates with semicolons when its comma is the decimal mark.
    thousandsCommas =
        !decimalCommas
            && (!separator.equals(";")
                || all.stream().anyMatch(cell -> fitsOnly(cell, POINT_STYLE, COMMA_STYLE)));
  }

  private static boolean fitsOnly(Cell cell, Pattern style, Pattern otherStyle) {
    String text = cell.plain().replace("%", "").strip();
    return text.length() <= CHARS_MAX
        && style.matcher(text).matches()
        && !otherStyle.matcher(text).matches();
  }

  /** Tells whether the text is some number, in any style. */
  static boolean isFigure(String text) {
    return text.length() <= CHARS_MAX && FIGURE.matcher(text).matches();
  }

  /** Reads a count, in a column whose unit is 1 followed by so many zeros. */
  long whole(Column column, Cell cell, int zeros) {
    String text = cell.plain();
    if (text.length() > CHARS_MAX) {
      throw notWhole(column, cell);
    }
    if (ROUNDED.matcher(text).matches()) {
      text = withoutExponent(column, cell);
    }
    Matcher number = POINT_STYLE.matcher(text);
    if (!cell.isNumber() && EITHER_STYLE.matcher(text).matches()) {
      // Those who type a full-width comma never mean a fraction by it.
      boolean thousands =
          text.contains(",") ? thousandsCommas || cell.text().contains("，") : decimalCommas;
      if (!thousands) {
        throw DoorbusterException.invalid(
            column.field(),
            "%s could be thousands or a fraction: write it with no point or comma",
            cell.quoted());
      }
      number = text.contains(",") ? number : COMMA_STYLE.matcher(text);
    } else if (!number.matches()) {
      number = COMMA_STYLE.matcher(text);
    }
    if (!number.matches()) {
      throw text.matches("'?[-−]\\d.*")
          ? DoorbusterException.invalid(column.field(), "%s is negative", cell.quoted())
          : notWhole(column, cell);
    }
    String fraction = Objects.requireNonNullElse(number.group(2), "");
    BigDecimal value =
        new BigDecimal(number.group(1).replaceAll("\\D", "") + "." + fraction)
            .movePointRight(zeros)
            .stripTrailingZeros();
    if (value.scale() > 0) {
      throw notWhole(column, cell);
    }
    if (value.precision() - value.scale() > WHOLE_DIGITS_MAX) {
      throw DoorbusterException.invalid(column.field(), "%s is too large", cell.quoted());
    }
    return value.longValueExact();
  }

  /** 1.200E+03 spells every digit of 1200, but 1.2E+03 is also how a spreadsheet shows 1249. */
  private static String withoutExponent(Column column, Cell cell) {
    String text = cell.plain().replace(',', '.');
    if (!text.matches(".*[eE]\\+?\\d\\d?") || new BigDecimal(text).scale() < 0) {
      throw DoorbusterException.invalid(
          column.field(),
          "%s may have been rounded by a spreadsheet: write every digit",
          cell.quoted());
    }
    BigDecimal value = new BigDecimal(text).stripTrailingZeros();
    if (value.scale() > 0) {
      throw notWhole(column, cell);
    }
    return value.toPlainString();
  }

  /** Reads a probability. A cell with no unit of its own is in parts of 1 with so many zeros. */
  static BigDecimal share(Cell cell, int zeros) {
    Matcher share = SHARE.matcher(cell.plain());
    if (cell.text().length() > CHARS_MAX || !share.matches()) {
      throw DoorbusterException.invalid(
          "probability", "%s is not a number such as 0.005 or 0.5%%", cell.quoted());
    }
    String sign = share.group(2);
    int places =
        !sign.isEmpty() ? 2 + "%‰‱".indexOf(sign) : cell.type() == Cell.Type.PERCENTAGE ? 0 : zeros;
    BigDecimal value = new BigDecimal(share.group(1).replace(',', '.')).movePointLeft(places);
    if (value.compareTo(BigDecimal.ONE) > 0) {
      throw DoorbusterException.invalid(
          "probability", "%s is more than 1: write five percent as 0.05 or 5%%", cell.quoted());
    }
    return value;
  }

  private static DoorbusterException notWhole(Column column, Cell cell) {
    return DoorbusterException.invalid(column.field(), "%s is not a whole number", cell.quoted());
  }
}
