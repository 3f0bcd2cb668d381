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
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The items in a CSV file or a workbook. Whatever is ambiguous or damaged is a problem that names
 * its row and column, and a file with any problem imports nothing.
 */
public final class ItemImport extends FileReading {
  /** The size of the largest file. */
  public static final int BYTES_MAX = 10 << 20;

  /** The columns that can be chosen. */
  public static final List<Column> COLUMNS =
      List.of(
          Column.ID,
          Column.NAME,
          Column.STOCK,
          Column.USER_LIMIT,
          Column.PROBABILITY,
          Column.TAGS,
          Column.STARTS_AT,
          Column.ENDS_AT);

  static final int UNPACKED_MIB_MAX = 32;

  /** More than a campaign's items, since an export has many rows that are not items. */
  private static final int ROWS_MAX = 50_000;

  /** An item, and the row that it stands in. */
  public record Line(int row, ItemSpec item) {}

  private static final List<Column> REQUIRED = List.of(Column.ID, Column.STOCK);

  private List<Line> lines = List.of();
  private int skipped;

  private ItemImport(byte[] file, ImportOptions options, @Nullable Campaign campaign) {
    super(
        new SheetLayout(
            COLUMNS, REQUIRED, Column.STOCK, options, BYTES_MAX >> 20, UNPACKED_MIB_MAX, ROWS_MAX));
    List<SheetRow> rows = new ArrayList<>();
    SheetScan scan = scan(file, (reading, row) -> rows.add(row));
    if (problems.count() > 0) {
      return;
    }
    ItemTags.dropIfForeign(scan.header(), rows, campaign, warnings);
    ZoneId zone = campaign == null ? ZoneOffset.UTC : campaign.settings().timeZone();
    ItemRows reader = new ItemRows(scan, rows, options, zone, problems, warnings);
    lines = reader.read();
    skipped = reader.skipped();
    new UnusedColumns(scan.header(), rows)
        .check(campaign == null ? null : campaign.settings().kind(), problems, warnings);
    for (Line line : lines) {
      String text = line.item().id() + " " + Objects.toString(line.item().name(), "");
      if (scan.isGuessed(text)) {
        warnings.add(scan.guessed(text), line.row());
        break;
      }
    }
    if (campaign != null) {
      newTo(campaign, problems);
    }
  }

  /** Returns a file's items, in its order, or throws its problems. */
  public static List<ItemSpec> read(byte[] file) {
    return of(file).items();
  }

  /** Reads a file with no campaign in mind, or throws its problems. */
  public static ItemImport of(byte[] file) {
    ItemImport read = new ItemImport(file, ImportOptions.NONE, null);
    read.problems.refuse();
    return read;
  }

  /** Reads as much of a file as can be read. What is wrong with it is in {@link #problems}. */
  public static ItemImport inspect(byte[] file, ImportOptions options, Campaign campaign) {
    return new ItemImport(file, options, campaign);
  }

  /** Returns the items with their rows. */
  public List<Line> lines() {
    return lines;
  }

  /** Returns the items. */
  public List<ItemSpec> items() {
    return lines.stream().map(Line::item).toList();
  }

  /** Returns how many rows were left out for having no stock figure. */
  public int skipped() {
    return skipped;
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

  /** Returns the items that the campaign lacks, or throws the file's problems. */
  public List<ItemSpec> newTo(Campaign campaign) {
    problems.refuse();
    FindingList conflicts = new FindingList();
    List<ItemSpec> added = newTo(campaign, conflicts);
    conflicts.refuse();
    return added;
  }

  private List<ItemSpec> newTo(Campaign campaign, FindingList conflicts) {
    Map<String, ItemSpec> existing = new HashMap<>();
    BigDecimal odds = BigDecimal.ZERO;
    for (Item item : campaign.items()) {
      existing.put(item.id(), item.spec());
      odds = odds.add(Objects.requireNonNullElse(item.spec().probability(), BigDecimal.ZERO));
    }
    List<ItemSpec> added = new ArrayList<>();
    for (Line line : lines) {
      ItemSpec old = existing.get(line.item().id());
      BigDecimal probability = line.item().probability();
      try {
        if (old != null) {
          checkSame(line.item(), old);
          continue;
        }
        checkTimes(line.item());
        if (probability != null) {
          odds = withOdds(campaign, odds, probability);
        }
        added.add(line.item());
      } catch (DoorbusterException e) {
        conflicts.add(e, line.row());
      }
    }
    return added;
  }

  private static void checkTimes(ItemSpec item) {
    if (item.startsAt() != null
        && item.endsAt() != null
        && !item.endsAt().isAfter(item.startsAt())) {
      throw DoorbusterException.invalid(
          "endsAt", "%s is not after startsAt, %s", item.endsAt(), item.startsAt());
    }
  }

  private static BigDecimal withOdds(Campaign campaign, BigDecimal odds, BigDecimal probability) {
    if (campaign.settings().kind() == Kind.SALE) {
      throw DoorbusterException.invalid(
          "probability", "is for a draw, and this campaign is a sale");
    }
    BigDecimal sum = odds.add(probability);
    if (sum.compareTo(BigDecimal.ONE) > 0) {
      throw DoorbusterException.invalid(
          "probability", "brings the sum to %s, and the most is 1", sum.toPlainString());
    }
    return sum;
  }

  private void checkSame(ItemSpec item, ItemSpec old) {
    checkSame(item, Column.STOCK, item.stock(), old.stock());
    checkSame(item, Column.NAME, item.name(), old.name());
    checkSame(item, Column.USER_LIMIT, item.userLimit(), old.userLimit());
    checkSame(item, Column.PROBABILITY, item.probability(), old.probability());
    // A list of stock says nothing against tags and times that were set in another way.
    Set<Column> used = columns().keySet();
    if (used.contains(Column.TAGS)) {
      checkSame(item, Column.TAGS, item.tags(), old.tags());
    }
    if (used.contains(Column.STARTS_AT)) {
      checkSame(item, Column.STARTS_AT, item.startsAt(), old.startsAt());
    }
    if (used.contains(Column.ENDS_AT)) {
      checkSame(item, Column.ENDS_AT, item.endsAt(), old.endsAt());
    }
  }

  private static void checkSame(
      ItemSpec item, Column column, @Nullable Object inFile, @Nullable Object inCampaign) {
    if (!Objects.equals(inFile, inCampaign)) {
      throw DoorbusterException.of(
          Code.ALREADY_EXISTS,
          "%s is %s, but item %s already exists with %s. An import only adds items: change stock"
              + " with an adjustment, and the rest by editing the item",
          column.label(),
          show(inFile),
          show(item.id()),
          show(inCampaign));
    }
  }

  private static String show(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value instanceof String text ? Cell.of(text).quoted() : Objects.toString(value, "none");
  }
}
