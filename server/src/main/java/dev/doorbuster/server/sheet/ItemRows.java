package dev.doorbuster.server.sheet;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import java.text.Normalizer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the rows below a header into items. */
final class ItemRows {
  private static final int ITEMS_MAX = 10_000;
  private static final List<Column> NUMERIC =
      List.of(Column.STOCK, Column.USER_LIMIT, Column.PROBABILITY);
  private static final Set<String> NO_LIMIT =
      Set.of("none", "unlimited", "nolimit", "无", "不限", "不限购");

  /** What exports write for no figure. A WooCommerce variation that shares stock has "parent". */
  private static final Pattern NO_STOCK = Pattern.compile("(?i)|[-–—]|n/?a|null|parent");

  private static final Pattern ASCII_ID = Pattern.compile("[\\w.-]+");

  private final Header header;
  private final List<SheetRow> rows;
  private final boolean skipBlankStock;
  private final FindingList problems;
  private final FindingList warnings;
  private final ZoneId zone;
  private final Numbers numbers;
  private final Map<Column, Integer> zeros = new EnumMap<>(Column.class);
  private final List<ItemImport.Line> lines = new ArrayList<>();
  private final Map<String, Integer> rowById = new HashMap<>();
  private long stockSoFar;
  private long stockSinceTotal;
  private int skipped;

  ItemRows(
      SheetScan scan,
      List<SheetRow> rows,
      ImportOptions options,
      ZoneId zone,
      FindingList problems,
      FindingList warnings) {
    this.header = scan.header();
    this.rows = rows;
    this.zone = zone;
    this.skipBlankStock = options.skipBlankStock();
    this.problems = problems;
    this.warnings = warnings;
    this.numbers =
        new Numbers(
            rows.stream().flatMap(row -> NUMERIC.stream().map(c -> raw(row, c))).toList(),
            scan.separator());
  }

  int skipped() {
    return skipped;
  }

  List<ItemImport.Line> read() {
    NUMERIC.forEach(this::readUnit);
    if (zeros.size() < NUMERIC.size()) {
      return List.of();
    }
    for (SheetRow row : rows) {
      try {
        read(row);
      } catch (DoorbusterException e) {
        problems.add(e, row.number());
      }
      if (lines.size() > ITEMS_MAX) {
        problems.add(
            DoorbusterException.of(Code.INVALID, "a campaign holds at most %s items", ITEMS_MAX),
            row.number());
        break;
      }
    }
    checkEnd();
    return List.copyOf(lines);
  }

  private void readUnit(Column column) {
    Cell title = header.title(column);
    try {
      TitleUnit unit = TitleUnit.of(column, title);
      zeros.put(column, unit.zeros());
      if (!unit.unused().isEmpty()) {
        warnings.add(
            DoorbusterException.of(
                Code.INVALID,
                "the remark %s in the title %s was not used: the figures are read as they stand",
                Cell.of(String.join(", ", unit.unused())).quoted(),
                title.quoted()),
            header.row().number());
      }
    } catch (DoorbusterException e) {
      problems.add(e, header.row().number());
    }
  }

  private void read(SheetRow row) {
    if (row.fault() != null) {
      throw row.fault();
    }
    if (!lines.isEmpty() && isTotal(row)) {
      stockSinceTotal = 0;
      return;
    }
    // A row with neither belongs to the one above, as do those that carry a product's images.
    if (NO_STOCK.matcher(raw(row, Column.STOCK).text()).matches()
        && (skipBlankStock || ItemImport.COLUMNS.stream().allMatch(c -> raw(row, c).isEmpty()))) {
      skipped++;
      return;
    }
    ItemSpec item = item(row);
    stockSoFar += item.stock();
    stockSinceTotal += item.stock();
    Integer earlier = rowById.putIfAbsent(item.id(), row.number());
    if (earlier == null) {
      lines.add(new ItemImport.Line(row.number(), item));
    } else {
      problems.add(
          DoorbusterException.invalid("id", "%s appears twice", Cell.of(item.id()).quoted()),
          earlier,
          row.number());
    }
  }

  private boolean isTotal(SheetRow row) {
    Cell stock = raw(row, Column.STOCK);
    List<Cell> labels =
        Stream.of(raw(row, Column.ID), raw(row, Column.NAME)).filter(c -> !c.isEmpty()).toList();
    boolean called =
        labels.isEmpty()
            ? row.cells().stream().anyMatch(TotalRows::isWord)
            : labels.stream().allMatch(TotalRows::isWord);
    if (TotalRows.isFormula(stock, header.place(Column.STOCK))) {
      if (!called && !labels.isEmpty()) {
        warnings.add(
            DoorbusterException.of(
                Code.INVALID,
                "%s was left out, as its stock is a formula that adds up other rows",
                labels.get(0).quoted()),
            row.number());
      }
      return true;
    }
    if (!called) {
      return TotalRows.isWord(raw(row, Column.ID)) && !stock.isEmpty() && addsUp(row);
    }
    // After a bad row, the sum so far proves nothing.
    if ((stock.isEmpty() && row.number() == rows.get(rows.size() - 1).number())
        || problems.count() > 0
        || (stock.isEmpty() && skipBlankStock)
        || addsUp(row)) {
      return true;
    }
    throw DoorbusterException.invalid(
        "stock", "%s is given as a total, but the rows above make %s", stock.quoted(), stockSoFar);
  }

  private boolean addsUp(SheetRow row) {
    long stock = stock(row);
    return stock == stockSoFar || stock == stockSinceTotal;
  }

  private void checkEnd() {
    if (problems.count() > 0) {
      return;
    }
    if (lines.isEmpty()) {
      problems.add(
          skipped == 0
              ? DoorbusterException.of(Code.INVALID, "there are no items below the header")
              : DoorbusterException.of(
                  Code.INVALID, "none of the %s rows below the header has a stock figure", skipped),
          header.row().number());
      return;
    }
    ItemImport.Line last = lines.get(lines.size() - 1);
    if (stockSoFar > 0 && 2 * last.item().stock() == stockSoFar) {
      warnings.add(
          DoorbusterException.of(
              Code.INVALID,
              "%s is taken as an item, though its stock is the sum of the rows above: if it is a"
                  + " total, delete the row",
              Cell.of(last.item().id()).quoted()),
          last.row());
    }
  }

  private ItemSpec item(SheetRow row) {
    ItemSpec item =
        ItemSpec.of(id(cell(row, Column.ID)), stock(row))
            .withName(Normalizer.normalize(cell(row, Column.NAME).text(), Normalizer.Form.NFC));
    Cell limit = cell(row, Column.USER_LIMIT);
    if (!limit.isEmpty() && !NO_LIMIT.contains(limit.key())) {
      item = item.withUserLimit(numbers.whole(Column.USER_LIMIT, limit, zeros(Column.USER_LIMIT)));
    }
    Cell probability = cell(row, Column.PROBABILITY);
    if (!probability.isEmpty()) {
      item = item.withProbability(Numbers.share(probability, zeros(Column.PROBABILITY)));
    }
    return item.withTags(ItemTags.of(cell(row, Column.TAGS)))
        .withStartsAt(CellTimes.read(Column.STARTS_AT, raw(row, Column.STARTS_AT), zone))
        .withEndsAt(CellTimes.read(Column.ENDS_AT, raw(row, Column.ENDS_AT), zone));
  }

  private static String id(Cell cell) {
    if (cell.isEmpty()) {
      throw DoorbusterException.invalid("id", "is blank");
    }
    return normalId(Cell.unguarded(cell.identifier(Column.ID)));
  }

  /** Full-width letters in a code are a slip of the keyboard. Other ids must match the shop's. */
  static String normalId(String typed) {
    String narrow = Normalizer.normalize(typed, Normalizer.Form.NFKC);
    return ASCII_ID.matcher(narrow).matches()
        ? narrow
        : Normalizer.normalize(typed, Normalizer.Form.NFC);
  }

  private long stock(SheetRow row) {
    Cell stock = cell(row, Column.STOCK);
    if (stock.isEmpty()) {
      throw DoorbusterException.invalid(
          "stock", "is blank: fill it in, or leave out such rows with skipBlankStock");
    }
    return numbers.whole(Column.STOCK, stock, zeros(Column.STOCK));
  }

  private int zeros(Column column) {
    return zeros.getOrDefault(column, 0);
  }

  private Cell cell(SheetRow row, Column column) {
    return raw(row, column).intact(column);
  }

  private Cell raw(SheetRow row, Column column) {
    return row.cell(header.place(column));
  }
}
