package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;

import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file as rows of cells, whatever they mean. No row is kept: each pass reads the file again.
 *
 * @param grids the ways to read it: a workbook's visible sheets, or text at each separator
 */
record SheetFile(List<Grid> grids, Runnable release) implements AutoCloseable {
  private static final int ROWS_MAX = 1_048_576;
  private static final String ZIP_MARK = "504b0304";
  private static final String OLD_OFFICE_MARK = "d0cf11e0";

  /** A pass over rows, which gives null after the last. */
  interface Pass {
    @Nullable SheetRow next();
  }

  /** Only a workbook's sheet has a name, only text a character set, and only CSV a separator. */
  record Grid(String name, @Nullable Charset charset, String separator, Supplier<Pass> start) {
    Stream<SheetRow> rows() {
      return Stream.generate(start.get()::next).takeWhile(SheetFile::goesOn);
    }
  }

  private static boolean goesOn(@Nullable SheetRow row) {
    if (row != null && row.number() > ROWS_MAX) {
      throw invalid("file", "has more rows than a sheet can hold");
    }
    return row != null;
  }

  /** Opens a file, going by its content and not by its name. */
  static SheetFile open(byte[] file, @Nullable Charset named, int bytesMax, int unpackedMibMax) {
    String mark = HexFormat.of().formatHex(file, 0, Math.min(file.length, 4));
    if (file.length == 0) {
      throw invalid("file", "is empty");
    } else if (file.length > bytesMax) {
      throw invalid("file", "is larger than %s MiB", bytesMax >> 20);
    } else if (mark.equals(OLD_OFFICE_MARK)) {
      throw invalid(
          "file", "is an old .xls workbook, or has a password: save it as plain xlsx or as CSV");
    } else if (mark.equals(ZIP_MARK)) {
      return XlsxFile.open(file, unpackedMibMax);
    }
    List<Grid> grids =
        JsonLinesFile.matches(file) ? JsonLinesFile.grids(file) : TextFile.grids(file, named);
    return new SheetFile(grids, () -> {});
  }

  @Override
  public void close() {
    release.run();
  }
}
