package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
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
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Reads the one visible sheet of a workbook that has a header. */
final class XlsxFile {
  static final int NUMBER_DIGITS_MAX = 15;

  /** Sheets are streamed, but the reader keeps the other parts in memory. */
  private static final int SHARED_MIB_MAX = 64;

  private static final int CHUNK_BYTES = 1 << 16;
  private static final int OVERLAP_CHARS = 32;
  private static final int DAYS_MAX = 2_958_466;
  private static final int COLUMNS_MAX = 256;
  private static final int EXPONENT_MAX = 400;
  private static final Pattern IMPOSSIBLE_ADDRESS = Pattern.compile("\\sr=[\"'][A-Za-z]{4}");
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Pattern FORMAT_LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");
  private static final Pattern DATE_FORMAT = Pattern.compile("(?i)[ymdhs]");

  private static final Pattern NOT_CALCULATED = Pattern.compile("fullCalcOnLoad=[\"'](?:1|true)");

  /** What a workbook's parts tell, and the reader does not. */
  private record Traits(boolean styles, boolean calculated) {}

  private final SheetLayout layout;
  private final SheetScan.Sink sink;
  private final boolean calculated;

  private XlsxFile(SheetLayout layout, SheetScan.Sink sink, boolean calculated) {
    this.layout = layout;
    this.sink = sink;
    this.calculated = calculated;
  }

  static SheetScan read(byte[] file, SheetLayout layout, SheetScan.Sink sink) {
    try {
      Traits traits = checkParts(file, layout.unpackedMibMax());
      ReadingOptions options = new ReadingOptions(traits.styles(), true);
      try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(file), options)) {
        return new XlsxFile(layout, sink, traits.calculated()).listOf(book);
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
  private static Traits checkParts(byte[] file, int mibMax) throws IOException {
    long unpacked = 0;
    long keptWhole = 0;
    boolean styles = false;
    boolean calculated = true;
    try (ZipFile zip =
        ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(file)).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        boolean sheet = entry.getName().contains("worksheets/");
        styles |= entry.getName().endsWith("styles.xml");
        try (InputStream in = zip.getInputStream(entry)) {
          String text = "";
          for (byte[] chunk = in.readNBytes(CHUNK_BYTES);
              chunk.length > 0;
              chunk = in.readNBytes(CHUNK_BYTES)) {
            unpacked += chunk.length;
            keptWhole += sheet ? 0 : chunk.length;
            checkSize(unpacked, mibMax);
            checkSize(keptWhole, SHARED_MIB_MAX);
            text =
                text.substring(Math.max(0, text.length() - OVERLAP_CHARS))
                    + new String(chunk, ISO_8859_1);
            // The reader would allocate every cell to the left of such a one.
            if (sheet && IMPOSSIBLE_ADDRESS.matcher(text).find()) {
              throw damaged();
            }
            calculated &=
                !entry.getName().endsWith("workbook.xml") || !NOT_CALCULATED.matcher(text).find();
          }
        }
      }
    }
    return new Traits(styles, calculated);
  }

  private static void checkSize(long bytes, int mibMax) {
    if (bytes > (long) mibMax << 20) {
      throw DoorbusterException.invalid(
          "file",
          "unpacks to more than %s MiB: copy the rows into a new workbook, or save them as CSV",
          mibMax);
    }
  }

  private SheetScan listOf(ReadableWorkbook book) throws IOException {
    SheetScan best = new SheetScan(layout, "", null, sink);
    String bestName = "";
    for (Sheet sheet : book.getSheets().toList()) {
      if (sheet.getVisibility() != SheetVisibility.VISIBLE) {
        continue;
      }
      SheetScan scan = read(sheet);
      if (scan.hasRows() && best.hasRows()) {
        throw DoorbusterException.invalid(
            "file",
            "has items on the sheets %s and %s: hide or delete the one that is not meant",
            Cell.of(bestName).quoted(),
            Cell.of(sheet.getName()).quoted());
      }
      if (scan.closerThan(best)) {
        best = scan;
        bestName = sheet.getName();
      }
    }
    return best;
  }

  private SheetScan read(Sheet sheet) throws IOException {
    SheetScan scan = new SheetScan(layout, "", null, sink);
    try (Stream<Row> stream = sheet.openStream()) {
      int number = 0;
      for (Iterator<Row> rows = stream.iterator(); rows.hasNext(); ) {
        Row row = rows.next();
        number = Math.max(number + 1, row.getRowNum());
        List<Cell> cells = row.stream().limit(COLUMNS_MAX).map(this::cell).toList();
        DoorbusterException fault =
            row.isHidden()
                ? DoorbusterException.of(Code.INVALID, "this row is hidden: show it, or delete it")
                : null;
        if (!scan.offer(new SheetRow(number, cells, fault))) {
          break;
        }
      }
    }
    return scan;
  }

  private Cell cell(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
    if (cell == null) {
      return Cell.EMPTY;
    }
    if (cell.getType() == CellType.FORMULA && lacksResult(cell.getRawValue())) {
      return new Cell("=" + cell.getFormula(), Cell.Type.ERROR, cell.getFormula());
    }
    Object value = cell.getValue();
    if (value instanceof BigDecimal stored) {
      Cell number = number(stored, cell.getDataFormatId(), cell.getDataFormatString());
      boolean date = number.type() == Cell.Type.DATE && stored.abs().doubleValue() < DAYS_MAX;
      return new Cell(date ? date(cell) : number.text(), number.type(), cell.getFormula());
    }
    String text = Objects.toString(value, "");
    if (cell.getType() == CellType.ERROR) {
      return new Cell(text.isEmpty() ? "#VALUE!" : text, Cell.Type.ERROR);
    }
    return Cell.of(ESCAPE.matcher(text).replaceAll(m -> unescape(m.group(1))));
  }

  /** Midnight in a format that shows no hours is a day, and not a time. */
  private static String date(org.dhatim.fastexcel.reader.Cell cell) {
    LocalDateTime time = cell.asDate();
    boolean hours = Objects.toString(cell.getDataFormatString(), "").matches("(?i).*h.*");
    LocalDate day = time.toLocalDate();
    return hours || !time.equals(day.atStartOfDay()) ? time.toString() : day.toString();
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
