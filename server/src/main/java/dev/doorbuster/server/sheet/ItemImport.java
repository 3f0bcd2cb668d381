package dev.doorbuster.server.sheet;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The items in a CSV file or a workbook. Whatever is ambiguous or damaged throws a {@link
 * DoorbusterException} that names its row and column, and then nothing is imported.
 */
public final class ItemImport {
  /** The size of the largest file. */
  public static final int BYTES_MAX = 10 << 20;

  private static final String ZIP_MARK = "504b0304";
  private static final String OLD_OFFICE_MARK = "d0cf11e0";

  /** An item, and the row that it stands in. */
  public record Line(int row, ItemSpec item) {}

  private final List<Line> lines;
  private final List<String> ignoredColumns;

  private ItemImport(Table table) {
    this.ignoredColumns = table.header().check();
    this.lines = new ItemRows(table).read();
  }

  /** Returns a file's items, in its order. */
  public static List<ItemSpec> read(byte[] file) {
    return of(file).items();
  }

  /** Reads a file, going by its content and not by its name. */
  public static ItemImport of(byte[] file) {
    if (file.length == 0 || file.length > BYTES_MAX) {
      throw DoorbusterException.invalid(
          "file", file.length == 0 ? "is empty" : "is larger than " + (BYTES_MAX >> 20) + " MiB");
    }
    if (Encoding.startsWith(file, OLD_OFFICE_MARK)) {
      throw DoorbusterException.invalid(
          "file", "is an old .xls workbook, or has a password: save it as plain xlsx or as CSV");
    }
    return new ItemImport(
        Encoding.startsWith(file, ZIP_MARK) ? XlsxFile.read(file) : TextFile.read(file));
  }

  /** Returns the items with their rows. */
  public List<Line> lines() {
    return lines;
  }

  /** Returns the items. */
  public List<ItemSpec> items() {
    return lines.stream().map(Line::item).toList();
  }

  /** Returns the titles of the columns that were not used, for the operator to see. */
  public List<String> ignoredColumns() {
    return ignoredColumns;
  }

  /** Throws what {@link #addTo} would throw now, and else returns the items that would be new. */
  public List<ItemSpec> preview(CampaignHandle campaign) {
    List<ItemSpec> added = newTo(campaign.get());
    campaign.checkItems(items());
    return added;
  }

  /** Adds all the items or none, and returns them as they stand. */
  public List<Item> addTo(CampaignHandle campaign, Note note) {
    // The ledger checks all this again under its lock, but cannot name the row.
    newTo(campaign.get());
    return campaign.addItems(items(), note).value();
  }

  /** Returns the items that the campaign lacks, and refuses a row that is at odds with it. */
  public List<ItemSpec> newTo(Campaign campaign) {
    Map<String, ItemSpec> existing = new HashMap<>();
    BigDecimal odds = BigDecimal.ZERO;
    for (Item item : campaign.items()) {
      existing.put(item.id(), item.spec());
      odds = odds.add(Objects.requireNonNullElse(item.spec().probability(), BigDecimal.ZERO));
    }
    List<ItemSpec> added = new ArrayList<>();
    for (Line line : lines) {
      ItemSpec old = existing.get(line.item().id());
      if (old != null) {
        checkSame(line, old);
        continue;
      }
      BigDecimal probability = line.item().probability();
      if (probability != null && campaign.settings().kind() == Kind.SALE) {
        throw Row.refusal(line.row(), "probability is for a draw, and this campaign is a sale");
      }
      odds = probability == null ? odds : odds.add(probability);
      if (odds.compareTo(BigDecimal.ONE) > 0) {
        throw Row.refusal(
            line.row(),
            "probability brings the sum to " + odds.toPlainString() + ", and the most is 1");
      }
      added.add(line.item());
    }
    return added;
  }

  private static void checkSame(Line line, ItemSpec old) {
    ItemSpec item = line.item();
    checkSame(line, Column.STOCK, item.stock(), old.stock());
    checkSame(line, Column.NAME, item.name(), old.name());
    checkSame(line, Column.USER_LIMIT, item.userLimit(), old.userLimit());
    checkSame(line, Column.PROBABILITY, item.probability(), old.probability());
  }

  private static void checkSame(
      Line line, Column column, @Nullable Object inFile, @Nullable Object inCampaign) {
    if (!Objects.equals(inFile, inCampaign)) {
      throw new DoorbusterException(
          Code.ALREADY_EXISTS,
          ("row %d: %s is %s, but item \"%s\" already exists with %s. An import only adds items:"
                  + " change stock with an adjustment, and the rest by editing the item")
              .formatted(
                  line.row(), column.label(), show(inFile), line.item().id(), show(inCampaign)));
    }
  }

  private static String show(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value instanceof String text ? Cell.of(text).quoted() : Objects.toString(value, "none");
  }
}
