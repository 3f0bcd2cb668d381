package dev.doorbuster.server.sheet;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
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
    if (name == null) {
      return CSV;
    }
    for (ClaimExport format : values()) {
      if (format.name().equalsIgnoreCase(name)) {
        return format;
      }
    }
    throw DoorbusterException.invalid(
        "format", "%s is not csv, xlsx or jsonl", Cell.of(name).quoted());
  }

  /** Returns the media type. */
  public String contentType() {
    return contentType;
  }

  /** Returns a name for the file of a campaign's claims. */
  public String fileName(String campaign) {
    return campaign + "-claims." + name().toLowerCase(Locale.ROOT);
  }

  /** Returns a name for the file of a sale's entries. */
  public String entriesFileName(String campaign) {
    return campaign + "-entries." + name().toLowerCase(Locale.ROOT);
  }

  /** Writes every claim. */
  public long write(CampaignHandle campaign, OutputStream out) throws IOException {
    return write(campaign, Query.all(), out);
  }

  /**
   * Writes each claim that passes the filter once, oldest first, and returns how many there were.
   * Nothing is written for a campaign that does not exist. The stream is flushed and left open.
   */
  public long write(CampaignHandle handle, Query filter, OutputStream out) throws IOException {
    Campaign campaign = handle.get();
    return write(
        "Claims",
        handle::claims,
        filter,
        ExportField.claims(campaign),
        campaign.settings().timeZone(),
        out);
  }

  /** Like {@link #write(CampaignHandle, Query, OutputStream)}, for a waiting list or a raffle. */
  public long writeEntries(Sale sale, Query filter, OutputStream out) throws IOException {
    Campaign campaign = sale.get();
    return write(
        "Entries",
        sale::entries,
        filter,
        ExportField.entries(campaign),
        campaign.settings().timeZone(),
        out);
  }

  private <T> long write(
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
