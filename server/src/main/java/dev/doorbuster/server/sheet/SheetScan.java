package dev.doorbuster.server.sheet;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reading of a file: finds the header among the first rows, and hands on the rows below it. */
final class SheetScan {
  private static final int TITLE_ROWS_MAX = 50;
  private static final int SHEET_ROWS_MAX = 1_048_576;
  private static final String ZIP_MARK = "504b0304";
  private static final String OLD_OFFICE_MARK = "d0cf11e0";

  /** Takes the rows below a header, one at a time. */
  interface Sink {
    void take(SheetScan scan, SheetRow row);
  }

  private final SheetLayout layout;
  private final String separator;
  private final @Nullable Charset charset;
  private final Sink sink;
  private @Nullable Header header;
  private int titleRows;
  private int rows;

  /** Only CSV has a separator, and a workbook has no character set. */
  SheetScan(SheetLayout layout, String separator, @Nullable Charset charset, Sink sink) {
    this.layout = layout;
    this.separator = separator;
    this.charset = charset;
    this.sink = sink;
  }

  /** Reads a file, going by its content and not by its name. */
  static SheetScan of(byte[] file, SheetLayout layout, Sink sink) {
    if (file.length == 0) {
      throw DoorbusterException.invalid("file", "is empty");
    }
    if (file.length > layout.mibMax() << 20) {
      throw DoorbusterException.invalid("file", "is larger than %s MiB", layout.mibMax());
    }
    String mark = HexFormat.of().formatHex(file, 0, Math.min(file.length, 4));
    if (mark.equals(OLD_OFFICE_MARK)) {
      throw DoorbusterException.invalid(
          "file", "is an old .xls workbook, or has a password: save it as plain xlsx or as CSV");
    }
    if (JsonLinesFile.matches(file)) {
      return JsonLinesFile.read(file, layout, sink);
    }
    return mark.equals(ZIP_MARK)
        ? XlsxFile.read(file, layout, sink)
        : TextFile.read(file, layout, sink);
  }

  /** Takes the next row, and tells whether reading on can still lead anywhere. */
  boolean offer(SheetRow row) {
    if (row.number() > SHEET_ROWS_MAX) {
      throw DoorbusterException.invalid("file", "has more rows than a sheet can hold");
    }
    if (row.isFiller()) {
      return true;
    }
    if (header == null || !header.isComplete()) {
      Header candidate = new Header(row, layout);
      if (candidate.isComplete() || candidate.likeness() > likeness()) {
        header = candidate;
      }
      return hasHeader() || ++titleRows < TITLE_ROWS_MAX;
    }
    // Lists that were pasted one below the other repeat their header.
    if (row.cells().equals(header.row().cells())) {
      return true;
    }
    if (++rows > layout.rowsMax()) {
      refuseRow(
          row.number(),
          DoorbusterException.of(
              Code.INVALID, "a file can have at most %s rows: split it", layout.rowsMax()));
      return false;
    }
    sink.take(this, row);
    return true;
  }

  /** Says why a row cannot be read. Before the header, that is no fault. */
  void refuseRow(int row, DoorbusterException why) {
    if (hasHeader()) {
      sink.take(this, new SheetRow(row, List.of(), why));
    }
  }

  boolean hasHeader() {
    return header != null && header.isComplete();
  }

  boolean hasRows() {
    return rows > 0;
  }

  /** Tells whether this reading of a file comes nearer to a list than another. */
  boolean closerThan(SheetScan other) {
    return hasRows() || (!other.hasRows() && likeness() > other.likeness());
  }

  private int likeness() {
    return header == null ? -1 : header.likeness();
  }

  /** Returns the row that comes nearest to a header. */
  Header header() {
    return header != null ? header : new Header(new SheetRow(1, List.of(), null), layout);
  }

  String separator() {
    return separator;
  }

  @Nullable Charset charset() {
    return charset;
  }

  /** Tells whether this text may be garbled: Unicode shows itself, but other sets are a guess. */
  boolean isGuessed(String text) {
    return charset != null
        && layout.options().encoding() == null
        && !charset.name().startsWith("UTF")
        && text.chars().anyMatch(c -> c > 127);
  }

  DoorbusterException guessed(String text) {
    return DoorbusterException.invalid(
        "encoding",
        "was taken to be %s, which gives %s: if that is garbled, name the encoding",
        charset,
        Cell.of(text).quoted());
  }
}
