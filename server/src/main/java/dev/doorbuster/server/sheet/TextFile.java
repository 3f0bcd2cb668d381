package dev.doorbuster.server.sheet;

import static dev.doorbuster.Code.INVALID;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.server.sheet.SheetFile.Grid;
import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/** One pass over a CSV file, at one separator. */
final class TextFile extends FilterReader implements SheetFile.Pass {
  private static final int START_BYTES = 1_000;
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|", "，");

  /** A spreadsheet hides the line that names the separator, so that has no row number. */
  private static final Pattern START =
      Pattern.compile("(?i)\uFEFF*(?:\"?sep=([,;\\t|])\"?[,;\\t ]*+\\R)?");

  private final Iterator<CSVRecord> records;
  private int row;
  private int charsRead;
  private boolean broken;

  private TextFile(byte[] file, Charset charset, int firstChar, String separator) {
    super(new InputStreamReader(new ByteArrayInputStream(file), charset));
    CSVFormat.Builder format = CSVFormat.RFC4180.builder().setIgnoreSurroundingSpaces(true);
    try {
      var unused = in.skip(firstChar);
      records = format.setDelimiter(separator).get().parse(this).iterator();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Grid> grids(byte[] file, @Nullable Charset named) {
    Charset charset = named != null ? named : guess(file);
    return grids(file, charset, SEPARATORS);
  }

  /** Returns the text with a whole line in each cell, unless it names a separator itself. */
  static Grid lines(byte[] file, Charset charset) {
    return grids(file, charset, List.of("\0")).get(0);
  }

  private static List<Grid> grids(byte[] file, Charset charset, List<String> separators) {
    Matcher start = START.matcher(new String(file, 0, Math.min(file.length, START_BYTES), charset));
    int firstChar = start.lookingAt() ? start.end() : 0;
    return (start.group(1) == null ? separators.stream() : Stream.of(start.group(1)))
        .map(at -> new Grid("", charset, at, () -> new TextFile(file, charset, firstChar, at)))
        .toList();
  }

  private static Charset guess(byte[] file) {
    try {
      return Charset.forName(UniversalDetector.detectCharset(new ByteArrayInputStream(file)));
    } catch (IOException | IllegalArgumentException noGuess) {
      return Charset.forName("windows-1252");
    }
  }

  @Override
  public @Nullable SheetRow next() {
    row++;
    charsRead = 0;
    try {
      if (broken || !records.hasNext()) {
        return null;
      }
      List<String> values = List.of(records.next().values());
      return values.stream().mapToInt(value -> value.length() + 1).sum() - 1 > SheetRow.CHARS_MAX
          ? SheetRow.tooLong(row)
          : new SheetRow(row, values.stream().map(Cell::of).toList(), values, null);
    } catch (UncheckedIOException e) {
      broken = true;
      return SheetRow.bad(
          row,
          DoorbusterException.of(
              INVALID, "a quotation mark is out of place or never closed, or the row is too long"));
    }
  }

  /** Fails on a row that goes on and on, before the parser has made a million cells of it. */
  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (charsRead > 2 * SheetRow.CHARS_MAX) {
      throw new IOException("the row is too long");
    }
    int read = super.read(buffer, offset, length);
    charsRead += read;
    return read;
  }
}
