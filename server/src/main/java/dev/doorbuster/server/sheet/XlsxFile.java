package dev.doorbuster.server.sheet;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.DoorbusterException.invalid;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Reads a workbook's visible sheets, from a temporary file: the reader would copy an array. */
final class XlsxFile {
  static final int NUMBER_DIGITS_MAX = 15;

  private static final Semaphore KEPT_BYTES = new Semaphore(XlsxParts.KEPT_MIB_MAX << 20);
  private static final int DAYS_MAX = 2_958_466;
  private static final int EXPONENT_MAX = 400;

  /** A sum of the column %1$s, or of a table's column. A sum across the row is an item's stock. */
  private static final String OWN_SUM =
      "(?:_xlfn\\.)?(?:SUM|SUBTOTAL|AGGREGATE)\\([\\d,]*(?:[$]?%1$s[$\\d]*[:,](?:%1$s|[$\\d:,])+|\\w*\\[[^]@#\\[]*])\\)";

  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");
  private static final Pattern DATE_FORMAT = Pattern.compile("(?i)[ymdhs]");
  private static final Pattern UNSEEN = Pattern.compile(";.*|\\[[^$][^]]*]|[_*].|[\"\\\\ ]");
  private static final Pattern DIGITS = Pattern.compile("(?i)general|e[-+]0+|[#0?@,.]");
  private static final Pattern WITH_UNIT =
      Pattern.compile("[#0,]*[#0](\\.[#0]+)?[\"\\\\ ]*[%‰‱万]\"?");

  private final XlsxParts parts;

  private XlsxFile(XlsxParts parts) {
    this.parts = parts;
  }

  static SheetFile open(byte[] file, int unpackedMibMax) {
    Path copy;
    try {
      copy = Files.write(Files.createTempFile("doorbuster-import", ".xlsx"), file);
    } catch (IOException e) {
      throw DoorbusterException.of(Code.UNAVAILABLE, "no temporary file can be written: %s", e);
    }
    try {
      return new XlsxFile(new XlsxParts(copy, unpackedMibMax)).open(copy);
    } catch (IOException | RuntimeException e) {
      throw e instanceof DoorbusterException known ? known : damaged();
    } finally {
      // An open file lives on without its name, except on Windows.
      if (!copy.toFile().delete()) {
        copy.toFile().deleteOnExit();
      }
    }
  }

  private SheetFile open(Path file) throws IOException {
    if (!KEPT_BYTES.tryAcquire(parts.keptBytes)) {
      throw DoorbusterException.of(Code.UNAVAILABLE, "this node is reading other large workbooks");
    }
    try {
      ReadableWorkbook book =
          new ReadableWorkbook(file.toFile(), new ReadingOptions(parts.styles, true));
      List<SheetFile.Grid> grids =
          book.getSheets()
              .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
              .map(sheet -> new SheetFile.Grid(sheet.getName(), null, "", () -> pass(sheet)))
              .toList();
      return new SheetFile(grids, () -> close(book));
    } catch (IOException | RuntimeException e) {
      KEPT_BYTES.release(parts.keptBytes);
      throw e;
    }
  }

  private void close(ReadableWorkbook book) {
    KEPT_BYTES.release(parts.keptBytes);
    IOUtils.closeQuietly(book);
  }

  static DoorbusterException damaged() {
    return invalid("file", "is damaged, or is not an xlsx workbook: save it again as xlsx or CSV");
  }

  private SheetFile.Pass pass(Sheet sheet) {
    return new SheetFile.Pass() {
      private @Nullable Iterator<Row> rows;
      private int number;

      @Override
      public @Nullable SheetRow next() {
        try {
          rows = rows == null ? sheet.openStream().iterator() : rows;
          if (!rows.hasNext()) {
            return null;
          }
          Row row = rows.next();
          number = Math.max(number + 1, row.getRowNum());
          return row(number, row);
        } catch (IOException | RuntimeException e) {
          throw damaged();
        }
      }
    };
  }

  private SheetRow row(int number, Row row) {
    long chars = 0;
    for (var cell : row) {
      chars += cell != null && cell.getValue() instanceof String text ? text.length() : 0;
    }
    if (chars > SheetRow.CHARS_MAX) {
      return SheetRow.tooLong(number);
    }
    var hidden =
        row.isHidden() && row.getFirstNonEmptyCell().isPresent()
            ? DoorbusterException.of(INVALID, "this row is hidden: show it, or delete it")
            : null;
    return new SheetRow(number, row.stream().map(this::cell).toList(), List.of(), hidden);
  }

  private Cell cell(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
    if (cell == null) {
      return Cell.EMPTY;
    }
    if (cell.getFormula() != null
        && cell.getFormula()
            .matches(OWN_SUM.formatted(CellAddress.convertNumToColString(cell.getColumnIndex())))) {
      return new Cell("=" + cell.getFormula(), Cell.Type.SUM);
    }
    // A program that cannot work a formula out saves nothing, a blank or a 0 as its result.
    String saved = cell.getRawValue();
    if (cell.getType() == CellType.FORMULA
        && (saved == null || (!parts.calculated && saved.matches("0?")))) {
      return new Cell("=" + cell.getFormula(), Cell.Type.ERROR);
    }
    if (cell.getValue() instanceof BigDecimal stored) {
      return number(stored, cell);
    }
    String text = Objects.toString(cell.getValue(), "");
    if (cell.getType() == CellType.ERROR) {
      return new Cell(text.isEmpty() ? "#VALUE!" : text, Cell.Type.ERROR);
    }
    return Cell.of(ESCAPE.matcher(text).replaceAll(m -> unescape(m.group(1))));
  }

  private static String unescape(String hex) {
    return Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(hex, 16)));
  }

  /** Returns a number as the workbook shows it, but with every digit. */
  private static Cell number(BigDecimal stored, org.dhatim.fastexcel.reader.Cell cell) {
    if (Math.abs((long) stored.scale()) > EXPONENT_MAX) {
      return new Cell("#NUM!", Cell.Type.ERROR);
    }
    String code = requireNonNullElse(cell.getDataFormatString(), "");
    String format = LITERALS.matcher(code).replaceAll("");
    // A workbook never spells out its East Asian date formats.
    int id = requireNonNullElse(cell.getDataFormatId(), 0);
    if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58) || DATE_FORMAT.matcher(format).find()) {
      boolean real = stored.abs().doubleValue() < DAYS_MAX;
      return new Cell(real ? date(cell.asDate(), code) : stored.toString(), Cell.Type.DATE);
    }
    // A workbook stores 0.1 as 0.10000000000000001, and shows 15 digits.
    BigDecimal value = stored.round(new MathContext(NUMBER_DIGITS_MAX));
    boolean percent = format.contains("%");
    String text = value.movePointRight(percent ? 2 : 0).stripTrailingZeros().toPlainString();
    if (format.matches("0+") && text.matches("\\d+")) {
      text = "0".repeat(Math.max(0, format.length() - text.length())) + text;
    }
    String beside = DIGITS.matcher(UNSEEN.matcher(code).replaceAll("")).replaceAll("");
    // With 0!.0,"万" the stored number is already the whole count, so the sign is not its unit.
    return percent || WITH_UNIT.matcher(code).matches()
        ? new Cell(text + (percent ? "%" : beside), Cell.Type.NUMBER)
        : new Cell(text, Cell.Type.NUMBER, beside);
  }

  /** Midnight in a format that shows no hours is a day, and not a time. */
  private static String date(LocalDateTime time, String format) {
    LocalDate day = time.toLocalDate();
    boolean hours = format.matches("(?i).*h.*") || !time.equals(day.atStartOfDay());
    return hours ? time.toString() : day.toString();
  }
}
