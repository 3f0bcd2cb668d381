package dev.doorbuster.server.sheet;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.OverrideEncodingDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;
import org.jspecify.annotations.Nullable;

/** Reads a CSV file, with whichever separator makes a header appear. */
final class TextFile {
  private static final int ROW_CHARS_MAX = 100_000;
  private static final int START_CHARS = 1_000;
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|", "，");
  private static final Pattern DECLARATION =
      Pattern.compile("(?i)\"?sep=([,;\\t|])\"?[,;\\t ]*+\\R");

  private static @Nullable MojibusterEncodingDetector model;

  private final byte[] file;
  private final SheetLayout layout;
  private final SheetScan.Sink sink;
  private final Charset charset;

  private TextFile(byte[] file, SheetLayout layout, SheetScan.Sink sink, Charset charset) {
    this.file = file;
    this.layout = layout;
    this.sink = sink;
    this.charset = charset;
  }

  static SheetScan read(byte[] file, SheetLayout layout, SheetScan.Sink sink) {
    try (AutoDetectReader text = open(file, detector(file, layout.options().encoding()))) {
      CharBuffer start = CharBuffer.allocate(START_CHARS);
      text.read(start);
      return new TextFile(file, layout, sink, text.getCharset()).scan(start.flip());
    } catch (IOException | TikaException e) {
      throw DoorbusterException.invalid("file", "cannot be read as text: name its encoding");
    }
  }

  private static AutoDetectReader open(byte[] file, EncodingDetector detector)
      throws IOException, TikaException {
    return new AutoDetectReader(new ByteArrayInputStream(file), new Metadata(), detector);
  }

  private static EncodingDetector detector(byte[] file, @Nullable String encoding)
      throws IOException {
    if (encoding == null) {
      // Given a stream, it would judge by the first 16 KB, which in a long list may be all ASCII.
      MojibusterEncodingDetector guesser = model();
      return new CompositeEncodingDetector(
          List.of(new BOMDetector(), (stream, metadata, context) -> guesser.detect(file)));
    }
    try {
      return new OverrideEncodingDetector(Charset.forName(encoding));
    } catch (IllegalArgumentException e) {
      throw DoorbusterException.invalid(
          "encoding",
          "%s is not a character set such as UTF-8, GB18030, Big5 or windows-1252",
          Cell.of(encoding).quoted());
    }
  }

  /** Loading it takes many times longer than reading an ordinary file. */
  private static synchronized MojibusterEncodingDetector model() throws IOException {
    if (model == null) {
      model = new MojibusterEncodingDetector();
    }
    return model;
  }

  private SheetScan scan(CharSequence start) throws IOException, TikaException {
    Matcher declared = DECLARATION.matcher(start);
    if (declared.lookingAt()) {
      // A spreadsheet hides that line, so it has no row number.
      return scan(declared.group(1), declared.end());
    }
    SheetScan best = new SheetScan(layout, "", charset, sink);
    for (String separator : SEPARATORS) {
      SheetScan scan = scan(separator, 0);
      if (scan.hasHeader()) {
        return scan;
      }
      best = scan.closerThan(best) ? scan : best;
    }
    return best;
  }

  private SheetScan scan(String separator, int firstChar) throws IOException, TikaException {
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(true)
            .setTrailingData(true)
            .get();
    SheetScan scan = new SheetScan(layout, separator, charset, sink);
    RowBoundedReader text = new RowBoundedReader(open(file, new OverrideEncodingDetector(charset)));
    var unused = text.skip(firstChar);
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (CSVRecord record : parser) {
        List<String> values = record.toList();
        DoorbusterException fault =
            scan.hasHeader()
                ? new CsvShape(scan.header(), layout.figure(), separator).faultOf(values)
                : null;
        if (!scan.offer(new SheetRow(text.row, values.stream().map(Cell::of).toList(), fault))) {
          break;
        }
        text.nextRow();
      }
    } catch (IOException | UncheckedIOException e) {
      scan.refuseRow(
          text.row,
          DoorbusterException.of(
              Code.INVALID, "a quotation mark is never closed, or the row is too long"));
    }
    return scan;
  }

  /** Fails on a row that goes on and on, before the parser has made a million cells of it. */
  private static final class RowBoundedReader extends FilterReader {
    private int row = 1;
    private int chars;

    RowBoundedReader(Reader text) {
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
