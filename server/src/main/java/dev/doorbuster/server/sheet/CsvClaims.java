package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Claim;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** CSV as Excel opens it: UTF-8 with a byte-order mark, and no cell that could be a formula. */
final class CsvClaims implements ClaimWriter {
  // Where the list separator is a semicolon, a spreadsheet starts a cell after each one.
  private static final Pattern FORMULA_START = Pattern.compile("(^|;)(?=[ \"]*[-=+@'＝＋－＠])");

  private final OutputStream out;
  private final StringBuilder text = new StringBuilder("\uFEFF");
  private final CSVPrinter printer;

  CsvClaims(OutputStream out) throws IOException {
    this.out = out;
    this.printer = new CSVPrinter(text, CSVFormat.RFC4180);
    printer.printRecord(ClaimField.ALL.stream().map(ClaimField::title).toList());
  }

  @Override
  public void write(List<Claim> page) throws IOException {
    for (Claim claim : page) {
      for (ClaimField field : ClaimField.ALL) {
        printer.print(defused(field.value().apply(claim)));
      }
      printer.println();
    }
    out.write(text.toString().getBytes(UTF_8));
    text.setLength(0);
  }

  private static @Nullable Object defused(@Nullable Object value) {
    return value instanceof String cell ? FORMULA_START.matcher(cell).replaceAll("$1'") : value;
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }
}
