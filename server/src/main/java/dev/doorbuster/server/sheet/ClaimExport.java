package dev.doorbuster.server.sheet;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Claim;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** The formats in which a campaign's claims go out. */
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
        "format", Cell.of(name).quoted() + " is not csv, xlsx or jsonl");
  }

  /** Returns the media type. */
  public String contentType() {
    return contentType;
  }

  /** Returns a name for the file of a campaign's claims. */
  public String fileName(String campaign) {
    return campaign + "-claims." + name().toLowerCase(Locale.ROOT);
  }

  /**
   * Writes every claim once, oldest first, and returns how many there were. Nothing is written for
   * a campaign that does not exist. The stream is flushed and left open.
   */
  public long write(CampaignHandle campaign, OutputStream out) throws IOException {
    Query query = Query.all().withLimit(PAGE_ROWS);
    Page<Claim> page = campaign.claims(query);
    ClaimWriter writer = writer(out);
    long claims = 0;
    while (true) {
      writer.write(page.items());
      claims += page.items().size();
      if (page.next() == null) {
        break;
      }
      page = campaign.claims(query.withAfter(page.next()));
    }
    writer.finish();
    out.flush();
    return claims;
  }

  ClaimWriter writer(OutputStream out) throws IOException {
    return switch (this) {
      case CSV -> new CsvClaims(out);
      case XLSX -> new XlsxClaims(out, Worksheet.MAX_ROWS);
      case JSONL -> new JsonLinesClaims(out);
    };
  }
}
