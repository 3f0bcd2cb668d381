package dev.doorbuster.server.sheet;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/**
 * A workbook in which ids are text. Each time comes again at the end of its row, as a date cell in
 * the campaign's zone. A full sheet is followed by another.
 */
final class XlsxRows<T> implements RowWriter<T> {
  // A spreadsheet would read "_x0041_" as "A".
  private static final Pattern ESCAPE_START = Pattern.compile("_(?=x\\p{XDigit}{4}_)");
  static final String DATE_FORMAT = "yyyy-mm-dd hh:mm:ss";

  private final Workbook book;
  private final String name;
  private final List<ExportField<T>> fields;
  private final List<ExportField<T>> times;
  private final ZoneId zone;
  private final int sheetRowsMax;
  private Worksheet sheet;
  private int sheets;
  private int row;

  XlsxRows(
      OutputStream out, String name, List<ExportField<T>> fields, ZoneId zone, int sheetRowsMax) {
    this.book = new Workbook(out, "Doorbuster", null);
    this.name = name;
    this.fields = fields;
    this.times = fields.stream().filter(ExportField::isTime).toList();
    this.zone = zone;
    this.sheetRowsMax = sheetRowsMax;
    book.setCompressionLevel(Deflater.BEST_SPEED);
    this.sheet = newSheet();
  }

  private Worksheet newSheet() {
    Worksheet next = book.newWorksheet(++sheets == 1 ? name : name + " " + sheets);
    int column = 0;
    for (ExportField<T> field : fields) {
      title(next, column++, field.title(), field.width());
    }
    for (ExportField<T> time : times) {
      String title = time.title() + " in " + zone.getId();
      title(next, column++, title, Math.max(time.width(), title.length() + 2));
    }
    next.freezePane(0, 1);
    row = 1;
    return next;
  }

  private static void title(Worksheet sheet, int column, String title, int width) {
    sheet.inlineString(0, column, title);
    sheet.style(0, column).bold().set();
    sheet.width(column, width);
  }

  @Override
  public void write(List<T> page) throws IOException {
    for (T record : page) {
      if (row == sheetRowsMax) {
        sheet.finish();
        sheet = newSheet();
      }
      int column = 0;
      for (ExportField<T> field : fields) {
        Object value = field.of(record);
        if (value instanceof Number number) {
          sheet.value(row, column, number);
        } else if (value instanceof String text) {
          // Inline, since shared strings would all stay in memory until the end.
          sheet.inlineString(row, column, escaped(text));
        }
        column++;
      }
      for (ExportField<T> field : times) {
        if (field.value().apply(record) instanceof Instant time) {
          sheet.value(row, column, LocalDateTime.ofInstant(time, zone));
          sheet.style(row, column).format(DATE_FORMAT).set();
        }
        column++;
      }
      row++;
    }
    sheet.flush();
  }

  static String escaped(String text) {
    return text.contains("_x") ? ESCAPE_START.matcher(text).replaceAll("_x005F_") : text;
  }

  @Override
  public void finish() throws IOException {
    book.finish();
  }
}
