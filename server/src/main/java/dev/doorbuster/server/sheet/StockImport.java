package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;
import static java.util.Objects.requireNonNull;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Item;
import dev.doorbuster.Note;
import dev.doorbuster.StockLevel;
import dev.doorbuster.StockRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** New stock figures in a file. Another system's list may well have items that a campaign lacks. */
public final class StockImport extends FileReading<StockRequest.Line> {
  public static final List<Column> COLUMNS = List.of(Column.ID, Column.STOCK);

  private static final Layout LAYOUT = new Layout(COLUMNS, COLUMNS, Column.STOCK, 50_000);

  /** A row whose figure is not its item's stock. */
  public record Change(int row, Item item, long figure) {
    /** Returns the stock that it leads to, which is never below what is held and sold. */
    public long stock() {
      return Math.max(figure, item.held() + item.sold());
    }

    public long shortfall() {
      return stock() - figure;
    }
  }

  private final Map<String, Item> items = new HashMap<>();
  private final Map<String, Integer> rowById = new HashMap<>();
  private final List<Change> changes = new ArrayList<>();
  private final List<String> unknown = new ArrayList<>();

  private StockImport(SheetFile file, ImportOptions options, Campaign campaign) {
    super(file, LAYOUT, options, campaign);
    campaign.items().forEach(item -> items.put(item.id(), item));
    read();
  }

  /** Reads a file. It throws if that holds no list; all else is in its {@link #findings}. */
  public static StockImport inspect(byte[] bytes, ImportOptions options, Campaign campaign) {
    try (SheetFile file = ItemImport.open(bytes, options)) {
      return new StockImport(file, options, campaign);
    }
  }

  /** Returns the changes, in the file's order. */
  public List<Change> changes() {
    return Collections.unmodifiableList(changes);
  }

  /** Returns how many items have the file's figure already. */
  public int unchanged() {
    return rowById.size() - changes.size();
  }

  /** Returns the ids that are not the campaign's. */
  public List<String> unknown() {
    return Collections.unmodifiableList(unknown);
  }

  /**
   * Makes the changes, a thousand to a commit, and returns the shortfall of all. An item whose
   * stock has changed since the file was read stops its commit and those after it.
   */
  public long applyTo(CampaignHandle handle, Note note) {
    findings.refuse();
    long shortfall = 0;
    for (int from = 0; from < changes.size(); from += StockRequest.LINES_MAX) {
      List<StockRequest.Line> lines =
          changes.subList(from, Math.min(changes.size(), from + StockRequest.LINES_MAX)).stream()
              .map(
                  one ->
                      StockRequest.Line.stock(one.item.id(), one.figure)
                          .withExpectedStock(one.item.stock()))
              .toList();
      StockRequest request = StockRequest.of(lines, UUID.randomUUID().toString());
      shortfall +=
          handle.adjustAll(request.withClamp(true).withNote(note)).value().stream()
              .mapToLong(StockLevel::shortfall)
              .sum();
    }
    return shortfall;
  }

  @Override
  void checkColumns(OpenColumns columns) {}

  @Override
  void readRows(int lastRow) {
    forEachRow(lastRow, this::readRow);
    if (rowById.isEmpty() && findings.problemCount() == 0) {
      findings.add(invalid("file", "has no stock figure for any item of this campaign"));
    }
  }

  /** The figure of an item that is not here may be anything, such as a negative one. */
  private void readRow(SheetRow row) {
    Item item = raw(row, Column.ID).isEmpty() ? null : item(row);
    if (item == null && !raw(row, Column.ID).isEmpty()) {
      unknown.add(raw(row, Column.ID).text());
      passOver(row.number(), PassedOver.UNKNOWN_ITEM);
    } else if (ItemImport.hasStock(this, row)) {
      add(row.number(), valueOf(row));
    }
  }

  /** An id that was made over the API may be one that an import would have tidied. */
  private @Nullable Item item(SheetRow row) {
    Item exact = items.get(Cell.unguarded(raw(row, Column.ID).text()));
    return exact != null ? exact : items.get(new ItemRow(fields(), row).id());
  }

  @Override
  StockRequest.Line valueOf(SheetRow row) {
    return StockRequest.Line.stock(
        requireNonNull(item(row)).id(), fields().count(row, Column.STOCK));
  }

  private void add(int row, StockRequest.Line line) {
    Item item = requireNonNull(items.get(line.item()));
    long figure = requireNonNull(line.stock());
    Integer earlier = rowById.putIfAbsent(item.id(), row);
    if (earlier != null) {
      findings.add(invalid("id", "%s appears twice", Cell.quote(item.id())), earlier, row);
    } else if (figure != item.stock()) {
      if (item.spec().codes()) {
        throw invalid(
            "item",
            "%s has codes: load or withdraw them to change its stock",
            Cell.quote(item.id()));
      }
      changes.add(new Change(row, item, figure));
    }
  }
}
