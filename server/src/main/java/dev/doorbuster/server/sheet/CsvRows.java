package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** CSV as Excel opens it: UTF-8 with a byte-order mark, and no cell that could be a formula. */
final class CsvRows<T> implements RowWriter<T> {
  // Where the list separator is a semicolon, a spreadsheet starts a cell after each one.
  private static final Pattern FORMULA_START = Pattern.compile("(^|;)(?=[ \"]*[-=+@'＝＋－＠])");

  private static final Pattern DEFUSED_LATER = Pattern.compile(";'(?=[ \"]*[-=+@'＝＋－＠])");

  private final OutputStream out;
  private final List<ExportField<T>> fields;
  private final StringBuilder text = new StringBuilder("\uFEFF");
  private final CSVPrinter printer;

  CsvRows(OutputStream out, List<ExportField<T>> fields) throws IOException {
    this.fields = fields;
    this.out = out;
    this.printer = new CSVPrinter(text, CSVFormat.RFC4180);
    printer.printRecord(fields.stream().map(ExportField::title).toList());
  }

  @Override
  public void write(List<T> page) throws IOException {
    for (T record : page) {
      for (ExportField<T> field : fields) {
        printer.print(defused(field.of(record)));
      }
      printer.println();
    }
    out.write(text.toString().getBytes(UTF_8));
    text.setLength(0);
  }

  private static @Nullable Object defused(@Nullable Object value) {
    return value instanceof String cell ? FORMULA_START.matcher(cell).replaceAll("$1'") : value;
  }

  /** Returns the value that a cell of CSV stands for. */
  static String original(String cell) {
    return DEFUSED_LATER.matcher(Cell.unguarded(cell)).replaceAll(";");
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }
}
