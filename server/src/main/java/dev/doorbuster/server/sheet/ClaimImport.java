package dev.doorbuster.server.sheet;

import dev.doorbuster.Campaign;
import dev.doorbuster.ClaimState;
import dev.doorbuster.ImportCounts;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Item;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Claims from before Doorbuster, in an export or a shop's list of orders. */
public final class ClaimImport extends FileReading<ImportedClaim> implements AutoCloseable {
  public static final int BYTES_MAX = 64 << 20;
  public static final List<Column> COLUMNS =
      List.copyOf(EnumSet.range(Column.USER, Column.CANCELLED_AT));

  private static final int UNPACKED_MIB_MAX = 1024;
  private static final Layout LAYOUT =
      new Layout(
          COLUMNS, List.of(Column.USER, Column.ITEM, Column.KEY), Column.QUANTITY, 1_000_000);

  private final SheetFile file;
  private final States states;
  private final Set<String> items;
  private Orders orders = new Orders(0);

  private ClaimImport(SheetFile file, ImportOptions options, Campaign campaign) {
    super(file, LAYOUT, options, campaign);
    this.file = file;
    this.states = new States(findings);
    this.items = campaign.items().stream().map(Item::id).collect(Collectors.toSet());
    read();
  }

  /** Reads a file. It throws if that holds no list; all else is in its {@link #findings}. */
  public static ClaimImport inspect(byte[] bytes, ImportOptions options, Campaign campaign) {
    SheetFile file = SheetFile.open(bytes, options.charset(), BYTES_MAX, UNPACKED_MIB_MAX);
    try {
      return new ClaimImport(file, options, campaign);
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** Returns the claims as the guesses make them. Each pass over them reads the file again. */
  public Iterable<ImportedClaim> claims() {
    return () -> table.rows().filter(r -> whyPassedOver(r) == null).map(this::valueOf).iterator();
  }

  /** Adds the claims that the sale does not know yet. With any bad row, it adds none. */
  public ImportCounts addTo(Sale sale, Note note) {
    findings.refuse();
    return sale.importClaims(claims(), note);
  }

  @Override
  void checkColumns(OpenColumns columns) {
    // A column of states that is all blank says no more than none.
    if (header.has(Column.STATE) && table.isBlank(Column.STATE)) {
      header.place(Column.STATE, List.of());
    }
    columns.checkValues(Column.QUANTITY, Column.STATE, Column.REFUNDED, Column.CREATED_AT);
  }

  @Override
  void see(SheetRow row) {
    super.see(row);
    if (!raw(row, Column.STATE).isEmpty()) {
      states.of(row.number(), raw(row, Column.STATE));
    }
  }

  @Override
  void readRows(int lastRow) {
    orders = new Orders(lastRow);
    forEachRow(lastRow, row -> orders.add(line(row), state(row)));
    orders.settle(states, this);
  }

  @Override
  ImportedClaim valueOf(SheetRow row) {
    return orders.settled(line(row));
  }

  /** Reads a row by itself, in the one state that allows any number of refunds. */
  private ImportedClaim line(SheetRow row) {
    String named = text(row, Column.ITEM);
    String item = items.contains(named) ? named : ItemRow.id(named);
    if (!items.contains(item)) {
      throw Cell.of(named).fault(Column.ITEM, "%s is not in the campaign: import the items first");
    }
    return new ImportedClaim(
        row.number(),
        text(row, Column.USER),
        item,
        text(row, Column.KEY),
        header.has(Column.QUANTITY) ? fields().count(row, Column.QUANTITY) : 1,
        ClaimState.CANCELLED,
        raw(row, Column.REFUNDED).isEmpty() ? 0 : fields().count(row, Column.REFUNDED),
        raw(row, Column.REFERENCE).isEmpty() ? null : text(row, Column.REFERENCE),
        fields().time(row, Column.CREATED_AT),
        fields().time(row, Column.EXPIRES_AT),
        !raw(row, Column.BASKET).isEmpty());
  }

  private @Nullable ClaimState state(SheetRow row) {
    Cell state = fields().cell(row, Column.STATE);
    // Shopify calls an order paid that was cancelled and not refunded.
    if (fields().time(row, Column.CANCELLED_AT) != null) {
      return ClaimState.CANCELLED;
    } else if (state.isEmpty()) {
      return header.has(Column.STATE) ? null : ClaimState.CONFIRMED;
    }
    return states.of(row.number(), state);
  }

  private String text(SheetRow row, Column column) {
    String text = fields().filled(row, column).identifier(column);
    return row.typed().isEmpty() ? text : CsvRows.original(text);
  }

  @Override
  public void close() {
    file.close();
  }
}
