package dev.doorbuster.server.sheet;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** A small workbook for people to read, made in memory. Texts are never formulas. */
public final class SmallWorkbook {
  private static final int FIRST_WIDTH = 34;
  private static final int WIDTH = 21;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Workbook book = new Workbook(out, "Doorbuster", null);
  private final ZoneId zone;
  private @Nullable Worksheet sheet;
  private int row;

  /** Times become date cells in the zone. */
  public SmallWorkbook(ZoneId zone) {
    this.zone = zone;
  }

  public void sheet(String name, List<String> titles) {
    Worksheet next = book.newWorksheet(name);
    for (int column = 0; column < titles.size(); column++) {
      next.inlineString(0, column, XlsxRows.escaped(titles.get(column)));
      next.style(0, column).bold().fontColor("FFFFFF").fillColor("4A45E0").wrapText(true).set();
      next.width(column, column == 0 ? FIRST_WIDTH : WIDTH);
    }
    next.freezePane(0, 1);
    sheet = next;
    row = 1;
  }

  /** Starts a part of the sheet, after an empty row. */
  public void heading(String text) {
    row++;
    requireNonNull(sheet).style(row, 0).bold().set();
    row(text);
  }

  /** Adds texts, numbers and times. A null leaves its cell empty. */
  public void row(@Nullable Object... cells) {
    Worksheet on = requireNonNull(sheet);
    for (int column = 0; column < cells.length; column++) {
      Object cell = cells[column];
      if (cell instanceof String text) {
        on.inlineString(row, column, XlsxRows.escaped(text));
      } else if (cell instanceof Number number) {
        on.value(row, column, number);
      } else if (cell instanceof Instant time) {
        on.value(row, column, LocalDateTime.ofInstant(time, zone));
        on.style(row, column).format(XlsxRows.DATE_FORMAT).set();
      }
    }
    row++;
  }

  public byte[] bytes() {
    try {
      book.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
