package dev.doorbuster.server.sheet;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a CSV file, with whichever separator makes a header appear. */
final class TextFile {
  private static final int ROW_CHARS_MAX = 100_000;
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|", "，");
  private static final Pattern DECLARATION =
      Pattern.compile("(?i)\"?sep=([,;\\t|])\"?[,;\\t ]*+\\R");

  private TextFile() {}

  static Table read(byte[] file) {
    String text = Encoding.decode(file);
    Matcher declared = DECLARATION.matcher(text);
    if (declared.lookingAt()) {
      // A spreadsheet hides that line, so it has no row number.
      return read(text.substring(declared.end()), declared.group(1));
    }
    Table best = Table.ofText();
    for (String separator : SEPARATORS) {
      Table table = read(text, separator);
      if (table.hasHeader()) {
        return table;
      }
      best = table.closerThan(best) ? table : best;
    }
    return best;
  }

  private static Table read(String text, String separator) {
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(true)
            .setTrailingData(true)
            .get();
    Table table = Table.ofText();
    RowBoundedReader reader = new RowBoundedReader(text);
    try (CSVParser parser = CSVParser.parse(reader, format)) {
      for (CSVRecord record : parser) {
        if (!table.offer(new Row(reader.row, record.stream().map(Cell::of).toList(), false))) {
          break;
        }
        reader.nextRow();
      }
    } catch (IOException | UncheckedIOException e) {
      // Before the header, this only shows that the separator is the wrong one.
      if (table.hasHeader()) {
        throw Row.refusal(reader.row, "a quotation mark is never closed, or the row is too long");
      }
    }
    return table;
  }

  /** Fails on a row that goes on and on, before the parser has made a million cells of it. */
  private static final class RowBoundedReader extends StringReader {
    private int row = 1;
    private int chars;

    RowBoundedReader(String text) {
      super(text);
    }

    void nextRow() {
      row++;
      chars = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      if (chars > ROW_CHARS_MAX) {
        throw new IOException("the row is too long");
      }
      int read = super.read(buffer, offset, length);
      chars += read;
      return read;
    }
  }
}
