package dev.doorbuster.server.sheet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.DoorbusterException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people in different countries write them, and never guesses. */
final class Numbers {
  /** The units that leave no doubt. */
  private static final Map<String, String> UNITS =
      Map.of("%", "0.01", "‰", "0.001", "‱", "0.0001", "万分之", "0.0001", "万", "10000");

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

  private boolean decimalCommas;
  private boolean thousandsCommas;

  /** A system separates with semicolons when its comma is the decimal mark. */
  Numbers(String separator) {
    thousandsCommas = !separator.equals(";");
  }

  /** Learns what the file's comma means, from a number that can be read in one way only. */
  void learn(Cell cell) {
    String text = cell.plain().replace("%", "").strip();
    if (text.length() <= CHARS_MAX && (text.contains(",") || text.contains("."))) {
      boolean point = POINT_STYLE.matcher(text).matches();
      boolean comma = COMMA_STYLE.matcher(text).matches();
      decimalCommas |= comma && !point;
      thousandsCommas |= point && !comma;
    }
  }

  /** Tells whether the text is some number, in any style. */
  static boolean isFigure(String text) {
    return text.length() <= CHARS_MAX && FIGURE.matcher(text).matches();
  }

  /** Returns what a remark multiplies a column's figures by, if that is certain. */
  static @Nullable BigDecimal unit(Column column, String remark) {
    String factor = UNITS.get(remark);
    return factor != null && factor.startsWith("0") == (column.holds == Column.Holds.SHARE)
        ? new BigDecimal(factor)
        : null;
  }

  /** Reads a count. A cell with no unit of its own is in the column's. */
  long whole(Column column, Cell cell, BigDecimal unit) {
    String text = cell.plain().replaceFirst(" ?万$", "");
    if (text.length() > CHARS_MAX) {
      throw notWhole(column, cell);
    }
    BigDecimal value =
        (ROUNDED.matcher(text).matches() ? withExponent(column, cell) : decimal(column, cell, text))
            .multiply(cell.text().endsWith("万") ? requireNonNull(unit(column, "万")) : unit)
            .stripTrailingZeros();
    if (value.scale() > 0) {
      throw notWhole(column, cell);
    }
    if (value.precision() - value.scale() > WHOLE_DIGITS_MAX) {
      throw cell.fault(column, "%s is too large");
    }
    return value.longValueExact();
  }

  private BigDecimal decimal(Column column, Cell cell, String text) {
    Matcher number = POINT_STYLE.matcher(text);
    if (cell.type() != Cell.Type.NUMBER && EITHER_STYLE.matcher(text).matches()) {
      // Those who type a full-width comma never mean a fraction by it.
      boolean thousands =
          text.contains(",")
              ? (thousandsCommas && !decimalCommas) || cell.text().contains("，")
              : decimalCommas;
      if (!thousands) {
        throw cell.fault(
            column, "%s could be thousands or a fraction: write it with no point or comma");
      }
      number = text.contains(",") ? number : COMMA_STYLE.matcher(text);
    } else if (!number.matches()) {
      number = COMMA_STYLE.matcher(text);
    }
    if (!number.matches()) {
      throw text.matches("'?[-−]\\d.*")
          ? cell.fault(column, "%s is negative")
          : notWhole(column, cell);
    }
    return new BigDecimal(
        number.group(1).replaceAll("\\D", "") + "." + requireNonNullElse(number.group(2), ""));
  }

  /** 1.200E+03 spells every digit of 1200, but 1.2E+03 is also how a spreadsheet shows 1249. */
  private static BigDecimal withExponent(Column column, Cell cell) {
    String text = cell.plain().replace(',', '.');
    if (!text.matches(".*[eE]\\+?\\d\\d?") || new BigDecimal(text).scale() < 0) {
      throw cell.fault(column, "%s may have been rounded by a spreadsheet: write every digit");
    }
    return new BigDecimal(text);
  }

  /** Reads a probability. A cell with no unit of its own is in the column's. */
  static BigDecimal share(Cell cell, BigDecimal unit) {
    Matcher share = SHARE.matcher(cell.plain());
    if (cell.text().length() > CHARS_MAX || !share.matches()) {
      throw cell.fault(Column.PROBABILITY, "%s is not a number such as 0.005 or 0.5%%");
    }
    BigDecimal value =
        new BigDecimal(share.group(1).replace(',', '.'))
            .multiply(requireNonNullElse(unit(Column.PROBABILITY, share.group(2)), unit));
    if (value.compareTo(BigDecimal.ONE) > 0) {
      throw cell.fault(Column.PROBABILITY, "%s is more than 1: write five percent as 0.05 or 5%%");
    }
    return value;
  }

  private static DoorbusterException notWhole(Column column, Cell cell) {
    return cell.fault(column, "%s is not a whole number");
  }
}
