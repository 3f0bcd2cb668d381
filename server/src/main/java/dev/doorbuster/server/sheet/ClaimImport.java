package dev.doorbuster.server.sheet;

import dev.doorbuster.Campaign;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ImportCounts;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Claims from before Doorbuster, in CSV, a workbook or JSON Lines with an export's columns. */
public final class ClaimImport extends FileReading {
  /** The size of the largest file. */
  public static final int BYTES_MAX = 64 << 20;

  /** The columns that can be chosen. */
  public static final List<Column> COLUMNS =
      List.of(
          Column.USER,
          Column.ITEM,
          Column.KEY,
          Column.QUANTITY,
          Column.STATE,
          Column.REFUNDED,
          Column.REFERENCE,
          Column.CREATED_AT,
          Column.EXPIRES_AT);

  private static final List<Column> REQUIRED = List.of(Column.USER, Column.ITEM, Column.KEY);
  private static final int UNPACKED_MIB_MAX = 1024;
  private static final int ROWS_MAX = 1_000_000;

  private final List<ImportedClaim> claims = new ArrayList<>();
  private final Map<String, String> items = new HashMap<>();
  private final Map<Column, Integer> zeros = new EnumMap<>(Column.class);
  private final ZoneId zone;

  private ClaimImport(byte[] file, ImportOptions options, Campaign campaign) {
    super(
        new SheetLayout(
            COLUMNS,
            REQUIRED,
            Column.QUANTITY,
            options,
            BYTES_MAX >> 20,
            UNPACKED_MIB_MAX,
            ROWS_MAX));
    this.zone = campaign.settings().timeZone();
    campaign.items().forEach(item -> items.put(item.id(), item.id()));
    SheetScan scan = scan(file, this::read);
    if (!scan.hasHeader()) {
      return;
    }
    Header header = scan.header();
    for (Column column : List.of(Column.QUANTITY, Column.STATE)) {
      if (header.isOpen(column) && header.unusedPlaces().findAny().isPresent()) {
        warnings.add(
            DoorbusterException.of(
                Code.INVALID,
                "no column gives the %s, so it is %s in every row: if one does, say so with %s",
                column.label(),
                column == Column.STATE ? "confirmed" : "1",
                column.option()),
            header.row().number());
      }
    }
    for (ImportedClaim claim : claims) {
      if (scan.isGuessed(claim.user())) {
        warnings.add(scan.guessed(claim.user()), (int) claim.row());
        break;
      }
    }
  }

  /** Reads as much of a file as can be read. What is wrong with it is in {@link #problems}. */
  public static ClaimImport inspect(byte[] file, ImportOptions options, Campaign campaign) {
    return new ClaimImport(file, options, campaign);
  }

  /** Returns the claims, in the file's order. */
  public List<ImportedClaim> claims() {
    return Collections.unmodifiableList(claims);
  }

  /** Returns or throws what {@link #addTo} would now. */
  public ImportCounts preview(Sale sale) {
    problems.refuse();
    return sale.checkClaims(claims);
  }

  /** Adds the claims that the sale does not know yet. With any bad row, it adds none. */
  public ImportCounts addTo(Sale sale, Note note) {
    problems.refuse();
    return sale.importClaims(claims, note);
  }

  private void read(SheetScan scan, SheetRow row) {
    try {
      if (row.fault() != null) {
        throw row.fault();
      }
      claims.add(claim(scan, row));
    } catch (DoorbusterException e) {
      problems.add(e, row.number());
    }
  }

  private ImportedClaim claim(SheetScan scan, SheetRow row) {
    Header header = scan.header();
    String named = text(scan, row, Column.ITEM);
    // The campaign's own string, so that a million rows share it.
    String item = items.get(items.containsKey(named) ? named : ItemRows.normalId(named));
    if (item == null) {
      throw DoorbusterException.invalid(
          "item", "%s is not in the campaign: import the items first", Cell.of(named).quoted());
    }
    String reference = text(scan, row, Column.REFERENCE);
    return new ImportedClaim(
        row.number(),
        text(scan, row, Column.USER),
        item,
        text(scan, row, Column.KEY),
        count(scan, row, Column.QUANTITY, 1),
        state(row.cell(header.place(Column.STATE))),
        count(scan, row, Column.REFUNDED, 0),
        reference.isEmpty() ? null : reference,
        CellTimes.read(Column.CREATED_AT, row.cell(header.place(Column.CREATED_AT)), zone),
        CellTimes.read(Column.EXPIRES_AT, row.cell(header.place(Column.EXPIRES_AT)), zone));
  }

  private static String text(SheetScan scan, SheetRow row, Column column) {
    String text = row.cell(scan.header().place(column)).intact(column).identifier(column);
    if (text.isEmpty() && REQUIRED.contains(column)) {
      throw DoorbusterException.invalid(column.field(), "is blank");
    }
    return scan.separator().isEmpty() ? text : CsvRows.original(text);
  }

  private long count(SheetScan scan, SheetRow row, Column column, long otherwise) {
    Cell cell = row.cell(scan.header().place(column)).intact(column);
    if (cell.isEmpty()) {
      return otherwise;
    }
    int unit = zeros.computeIfAbsent(column, c -> TitleUnit.of(c, scan.header().title(c)).zeros());
    return new Numbers(List.of(), scan.separator()).whole(column, cell, unit);
  }

  private static ClaimState state(Cell cell) {
    return switch (cell.plain().toLowerCase(Locale.ROOT)) {
      case "", "confirmed" -> ClaimState.CONFIRMED;
      case "held" -> ClaimState.HELD;
      case "expired" -> ClaimState.EXPIRED;
      case "cancelled", "canceled" -> ClaimState.CANCELLED;
      default ->
          throw DoorbusterException.invalid(
              "state", "%s is not confirmed, held, expired or cancelled", cell.quoted());
    };
  }
}
