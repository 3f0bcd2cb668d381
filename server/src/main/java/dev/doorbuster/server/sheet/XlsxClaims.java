package dev.doorbuster.server.sheet;

import dev.doorbuster.Claim;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A workbook in which all but the quantity is text. A full sheet is followed by another. */
final class XlsxClaims implements ClaimWriter {
  // A spreadsheet would read "_x0041_" as "A".
  private static final Pattern ESCAPE_START = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

  private final Workbook book;
  private final int sheetRowsMax;
  private Worksheet sheet;
  private int sheets;
  private int row;

  XlsxClaims(OutputStream out, int sheetRowsMax) {
    this.book = new Workbook(out, "Doorbuster", null);
    this.sheetRowsMax = sheetRowsMax;
    book.setCompressionLevel(Deflater.BEST_SPEED);
    this.sheet = newSheet();
  }

  private Worksheet newSheet() {
    Worksheet next = book.newWorksheet(++sheets == 1 ? "Claims" : "Claims " + sheets);
    for (int column = 0; column < ClaimField.ALL.size(); column++) {
      next.inlineString(0, column, ClaimField.ALL.get(column).title());
      next.style(0, column).bold().set();
      next.width(column, ClaimField.ALL.get(column).width());
    }
    next.freezePane(0, 1);
    row = 1;
    return next;
  }

  @Override
  public void write(List<Claim> page) throws IOException {
    for (Claim claim : page) {
      if (row == sheetRowsMax) {
        sheet.finish();
        sheet = newSheet();
      }
      for (int column = 0; column < ClaimField.ALL.size(); column++) {
        Object value = ClaimField.ALL.get(column).value().apply(claim);
        if (value instanceof Number number) {
          sheet.value(row, column, number);
        } else if (value instanceof String text) {
          // Inline, since shared strings would all stay in memory until the end.
          sheet.inlineString(row, column, escaped(text));
        }
      }
      row++;
    }
    sheet.flush();
  }

  private static String escaped(String text) {
    return text.contains("_x") ? ESCAPE_START.matcher(text).replaceAll("_x005F_") : text;
  }

  @Override
  public void finish() throws IOException {
    book.finish();
  }
}
