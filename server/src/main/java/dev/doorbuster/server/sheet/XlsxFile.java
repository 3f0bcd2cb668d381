package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.doorbuster.DoorbusterException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Reads the one visible sheet of a workbook that has a header of items. */
final class XlsxFile {
  static final int UNPACKED_MIB_MAX = 32;
  static final int NUMBER_DIGITS_MAX = 15;

  private static final int COLUMNS_MAX = 256;
  private static final int EXPONENT_MAX = 400;
  private static final Pattern IMPOSSIBLE_ADDRESS = Pattern.compile("\\sr=[\"'][A-Za-z]{4,}+\\d");
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Pattern FORMAT_LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");
  private static final Pattern DATE_FORMAT = Pattern.compile("(?i)[ymdhs]");

  private static final Pattern NOT_CALCULATED = Pattern.compile("fullCalcOnLoad=[\"'](?:1|true)");

  /** What a workbook's parts tell, and the reader does not. */
  private record Traits(boolean styles, boolean calculated) {}

  private final boolean calculated;

  private XlsxFile(boolean calculated) {
    this.calculated = calculated;
  }

  static Table read(byte[] file) {
    try {
      Traits traits = checkParts(file);
      ReadingOptions options = new ReadingOptions(traits.styles(), true);
      try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(file), options)) {
        return new XlsxFile(traits.calculated()).itemsOf(book);
      }
    } catch (DoorbusterException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw damaged();
    }
  }

  private static DoorbusterException damaged() {
    return DoorbusterException.invalid(
        "file", "is damaged, or is not an xlsx workbook: save it again as xlsx or CSV");
  }

  /** Counts what really unpacks, since stated sizes can lie. */
  private static Traits checkParts(byte[] file) throws IOException {
    int bytesLeft = UNPACKED_MIB_MAX << 20;
    boolean styles = false;
    boolean calculated = true;
    try (ZipFile zip =
        ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(file)).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        byte[] part;
        try (InputStream in = zip.getInputStream(entry)) {
          part = in.readNBytes(bytesLeft + 1);
        }
        bytesLeft -= part.length;
        if (bytesLeft < 0) {
          throw DoorbusterException.invalid(
              "file",
              "unpacks to more than %d MiB: copy the items into a new workbook, or save them as CSV"
                  .formatted(UNPACKED_MIB_MAX));
        }
        // The reader would allocate every cell to the left of such a one.
        if (entry.getName().contains("worksheets/")
            && IMPOSSIBLE_ADDRESS.matcher(new String(part, ISO_8859_1)).find()) {
          throw damaged();
        }
        styles |= entry.getName().endsWith("styles.xml");
        if (entry.getName().endsWith("workbook.xml")) {
          calculated = !NOT_CALCULATED.matcher(new String(part, ISO_8859_1)).find();
        }
      }
    }
    return new Traits(styles, calculated);
  }

  private Table itemsOf(ReadableWorkbook book) throws IOException {
    Table best = Table.ofWorkbook();
    String bestName = "";
    for (Sheet sheet : book.getSheets().toList()) {
      if (sheet.getVisibility() != SheetVisibility.VISIBLE) {
        continue;
      }
      Table table = read(sheet);
      if (table.hasRows() && best.hasRows()) {
        throw DoorbusterException.invalid(
            "file",
            "has items on the sheets %s and %s: hide or delete the one that is not meant"
                .formatted(Cell.of(bestName).quoted(), Cell.of(sheet.getName()).quoted()));
      }
      if (table.closerThan(best)) {
        best = table;
        bestName = sheet.getName();
      }
    }
    return best;
  }

  private Table read(Sheet sheet) throws IOException {
    Table table = Table.ofWorkbook();
    try (Stream<org.dhatim.fastexcel.reader.Row> stream = sheet.openStream()) {
      int number = 0;
      for (Iterator<org.dhatim.fastexcel.reader.Row> rows = stream.iterator(); rows.hasNext(); ) {
        var row = rows.next();
        number = Math.max(number + 1, row.getRowNum());
        List<Cell> cells = row.stream().limit(COLUMNS_MAX).map(this::cell).toList();
        if (!table.offer(new Row(number, cells, row.isHidden()))) {
          break;
        }
      }
    }
    return table;
  }

  private Cell cell(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
    if (cell == null) {
      return Cell.EMPTY;
    }
    if (cell.getType() == CellType.FORMULA && lacksResult(cell.getRawValue())) {
      return new Cell("=" + cell.getFormula(), Cell.Type.ERROR);
    }
    Object value = cell.getValue();
    if (value instanceof BigDecimal number) {
      return number(number, cell.getDataFormatId(), cell.getDataFormatString());
    }
    String text = Objects.toString(value, "");
    if (cell.getType() == CellType.ERROR) {
      return new Cell(text.isEmpty() ? "#VALUE!" : text, Cell.Type.ERROR);
    }
    return Cell.of(ESCAPE.matcher(text).replaceAll(m -> unescape(m.group(1))));
  }

  /** A program that cannot work a formula out saves nothing, a blank or a 0 as its result. */
  private boolean lacksResult(@Nullable String saved) {
    return saved == null || (!calculated && (saved.isEmpty() || saved.equals("0")));
  }

  private static String unescape(String hex) {
    return Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(hex, 16)));
  }

  private static Cell number(BigDecimal stored, @Nullable Integer formatId, @Nullable String code) {
    if (Math.abs((long) stored.scale()) > EXPONENT_MAX) {
      return new Cell("#NUM!", Cell.Type.ERROR);
    }
    // A workbook stores 0.1 as 0.10000000000000001, and shows 15 digits.
    String text =
        stored.round(new MathContext(NUMBER_DIGITS_MAX)).stripTrailingZeros().toPlainString();
    String format = code == null ? "" : FORMAT_LITERALS.matcher(code).replaceAll("");
    if (isEastAsianDate(formatId) || DATE_FORMAT.matcher(format).find()) {
      return new Cell(text, Cell.Type.DATE);
    }
    if (format.matches("0+") && text.matches("\\d+")) {
      text = "0".repeat(Math.max(0, format.length() - text.length())) + text;
    }
    return new Cell(text, format.contains("%") ? Cell.Type.PERCENTAGE : Cell.Type.NUMBER);
  }

  /** Tells whether this is one of the built-in date formats that a workbook never spells out. */
  private static boolean isEastAsianDate(@Nullable Integer formatId) {
    return formatId != null
        && ((formatId >= 27 && formatId <= 36) || (formatId >= 50 && formatId <= 58));
  }
}
