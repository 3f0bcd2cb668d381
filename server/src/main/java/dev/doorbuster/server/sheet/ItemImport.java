package dev.doorbuster.server.sheet;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.DoorbusterException.invalid;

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
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The items in a file. With an open question or a bad row, it imports nothing. */
public final class ItemImport extends FileReading<ItemSpec> {
  public static final int BYTES_MAX = 10 << 20;
  public static final List<Column> COLUMNS =
      List.copyOf(EnumSet.range(Column.ID, Column.RELEASE_SECRET));

  private static final int UNPACKED_MIB_MAX = 32;
  private static final int ITEMS_MAX = 10_000;

  /** It takes more rows than a campaign's items, since an export has many that are not items. */
  private static final Layout LAYOUT =
      new Layout(COLUMNS, List.of(Column.ID, Column.STOCK), Column.STOCK, 50_000);

  /** What exports write for no figure. A WooCommerce variation that shares stock has "parent". */
  private static final Pattern NO_STOCK = Pattern.compile("(?i)|[-–—]|n/?a|null|parent");

  private final Map<String, ItemSpec> existing = new HashMap<>();
  private final Map<String, Integer> rowById = new HashMap<>();
  private final List<ItemSpec> items = new ArrayList<>();

  private ItemImport(SheetFile file, ImportOptions options, Campaign campaign) {
    super(file, LAYOUT, options, campaign);
    campaign.items().forEach(item -> existing.put(item.id(), item.spec()));
    read();
  }

  /** Reads a file. It throws if that holds no list; all else is in its {@link #findings}. */
  public static ItemImport inspect(byte[] bytes, ImportOptions options, Campaign campaign) {
    try (SheetFile file = open(bytes, options)) {
      return new ItemImport(file, options, campaign);
    }
  }

  static SheetFile open(byte[] bytes, ImportOptions options) {
    return SheetFile.open(bytes, options.charset(), BYTES_MAX, UNPACKED_MIB_MAX);
  }

  /** Returns the items as the guesses make them, in the file's order. */
  public List<ItemSpec> items() {
    return Collections.unmodifiableList(items);
  }

  /** Returns the items that the campaign lacks. */
  public List<ItemSpec> added() {
    return items.stream().filter(item -> !existing.containsKey(item.id())).toList();
  }

  /** Adds all the items or none, and returns them as they stand. */
  public List<Item> addTo(CampaignHandle handle, Note note) {
    findings.refuse();
    return handle.addItems(items, note).value();
  }

  @Override
  void checkColumns(OpenColumns columns) {
    if (campaign.settings().kind() == Kind.DRAW) {
      columns.checkValues(Column.PROBABILITY, Column.USER_LIMIT, Column.STARTS_AT, Column.ENDS_AT);
    } else {
      columns.checkValues(Column.USER_LIMIT, Column.STARTS_AT, Column.ENDS_AT);
    }
    // If the column was chosen, or a limit goes by tags, a bad tag is a bad row.
    if (header.has(Column.TAGS)
        && header.choice(Column.TAGS).isEmpty()
        && campaign.settings().limits().stream().allMatch(limit -> limit.tag() == null)) {
      table.rows().filter(this::hasForeignTags).findFirst().ifPresent(this::dropTags);
    }
  }

  private boolean hasForeignTags(SheetRow row) {
    ItemSpec old = existing.get(Cell.unguarded(raw(row, Column.ID).text()));
    try {
      ItemSpec tagged = ItemSpec.of("any", 0).withTags(ItemRow.tags(raw(row, Column.TAGS)));
      return !tagged.tags().isEmpty() && old != null && old.tags().isEmpty();
    } catch (DoorbusterException notTags) {
      return true;
    }
  }

  /** In the exports of Shopify and WooCommerce, tags are known to be keywords of another kind. */
  private void dropTags(SheetRow row) {
    if (!header.has("variantsku") && !header.has("regularprice")) {
      var why = raw(row, Column.TAGS).fault(Column.TAGS, "%s cannot be given to this item");
      findings.ask(Column.TAGS.option(), row.number(), why, "none", "none");
    }
    header.place(Column.TAGS, List.of());
  }

  @Override
  void readRows(int lastRow) {
    forEachRow(lastRow, this::readRow);
    if (items.isEmpty() && findings.problemCount() == 0) {
      findings.add(invalid("file", "has no row with a stock figure"));
    }
  }

  private void readRow(SheetRow row) {
    if (hasStock(this, row)) {
      add(row.number(), valueOf(row));
    }
  }

  /** Asks about a row with no stock figure, and passes over it. */
  static boolean hasStock(FileReading<?> file, SheetRow row) {
    if (!NO_STOCK.matcher(file.raw(row, Column.STOCK).text()).matches()) {
      return true;
    }
    // A row with nothing else belongs to the one above, as do those with a product's images.
    if (!COLUMNS.stream().allMatch(column -> file.raw(row, column).isEmpty())) {
      var blank = invalid("stock", "is blank: fill it in, or leave out such rows");
      file.findings.ask("skipBlankStock", row.number(), blank, "true", "true", "false");
      if (file.findings.options.get("skipBlankStock").equals("false")) {
        throw blank;
      }
    }
    file.passOver(row.number(), PassedOver.NO_STOCK);
    return false;
  }

  @Override
  ItemSpec valueOf(SheetRow row) {
    return new ItemRow(fields(), row).item(campaign);
  }

  /** The ledger checks all this again under its lock, but cannot name the row. */
  private void add(int row, ItemSpec item) {
    if (items.size() == ITEMS_MAX) {
      throw DoorbusterException.of(INVALID, "a campaign holds at most %s items", ITEMS_MAX);
    }
    Integer earlier = rowById.putIfAbsent(item.id(), row);
    if (earlier != null) {
      findings.add(invalid("id", "%s appears twice", Cell.quote(item.id())), earlier, row);
    }
    Map<String, Object> inFile = item.fields();
    Map<String, Object> old = existing.getOrDefault(item.id(), item).fields();
    for (Column column : COLUMNS) {
      String field = column.field.startsWith("release") ? "release" : column.field;
      // A list of stock says nothing against tags and times that were set in another way.
      boolean said = column.compareTo(Column.TAGS) < 0 || header.has(column);
      if (said && !Objects.equals(inFile.get(field), old.get(field))) {
        throw DoorbusterException.of(
            Code.ALREADY_EXISTS,
            "%s is %s, but item %s already exists with %s. An import only adds items: change stock"
                + " with an adjustment, and the rest by editing the item",
            field,
            show(inFile.get(field)),
            show(item.id()),
            show(old.get(field)));
      }
    }
    items.add(item);
  }

  private static String show(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value instanceof String text ? Cell.quote(text) : Objects.toString(value, "none");
  }
}
