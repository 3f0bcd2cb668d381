package dev.doorbuster.server.sheet;

import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.internal.json.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** The formats in which a campaign's claims and entries go out. */
public enum ClaimExport {
  CSV("text/csv; charset=utf-8"),
  XLSX("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
  JSONL("application/x-ndjson");

  private static final int PAGE_ROWS = 1_000;

  private final String contentType;

  ClaimExport(String contentType) {
    this.contentType = contentType;
  }

  /** Returns the format called csv, xlsx or jsonl; with no name, CSV. */
  public static ClaimExport named(@Nullable String name) {
    String word = name == null ? "csv" : name.toLowerCase(Locale.ROOT);
    return Values.choice(word, ClaimExport.class).orThrow("format");
  }

  /** Returns the media type. */
  public String contentType() {
    return contentType;
  }

  /** Nothing is written if the first page cannot be read. The stream is flushed and left open. */
  <T> long write(
      String name,
      Function<Query, Page<T>> list,
      Query filter,
      List<ExportField<T>> fields,
      ZoneId zone,
      OutputStream out)
      throws IOException {
    Query query = filter.withAfter(null).withLimit(PAGE_ROWS);
    Page<T> page = list.apply(query);
    RowWriter<T> writer =
        switch (this) {
          case CSV -> new CsvRows<>(out, fields);
          case XLSX -> new XlsxRows<>(out, name, fields, zone, Worksheet.MAX_ROWS);
          case JSONL -> new JsonLinesRows<>(out, fields);
        };
    long rows = 0;
    while (true) {
      writer.write(page.items());
      rows += page.items().size();
      if (page.next() == null) {
        break;
      }
      page = list.apply(query.withAfter(page.next()));
    }
    writer.finish();
    out.flush();
    return rows;
  }
}
