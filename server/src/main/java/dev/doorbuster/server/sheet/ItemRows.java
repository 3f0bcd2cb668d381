package dev.doorbuster.server.sheet;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the rows below a header into items. */
final class ItemRows {
  private static final Set<String> NO_LIMIT =
      Set.of("none", "unlimited", "nolimit", "无", "不限", "不限购");
  private static final Set<String> TOTAL =
      Set.of("total", "totals", "grandtotal", "sum", "合计", "总计");
  // The two ways in which people keep a spreadsheet's hands off leading zeros.
  private static final Pattern FORCED_TEXT = Pattern.compile("=\"(.*)\"|'(.*)");

  private final Table table;
  private final Header header;
  private final Numbers numbers;

  ItemRows(Table table) {
    this.table = table;
    this.header = table.header();
    this.numbers = new Numbers(table.rows().stream().flatMap(this::numericCells).toList());
  }

  private Stream<Cell> numericCells(Row row) {
    return Stream.of(Column.STOCK, Column.USER_LIMIT, Column.PROBABILITY)
        .map(column -> row.cell(header.place(column)));
  }

  List<ItemImport.Line> read() {
    List<ItemImport.Line> lines = new ArrayList<>();
    Map<String, Integer> rowById = new HashMap<>();
    long stockSoFar = 0;
    for (Row row : table.rows()) {
      ItemSpec item;
      try {
        checkShape(row);
        if (!lines.isEmpty() && isTotal(row, stockSoFar)) {
          continue;
        }
        item = item(row);
      } catch (DoorbusterException e) {
        throw row.refusal(e.getMessage().replaceFirst("^userLimit", Column.USER_LIMIT.label()));
      }
      Integer earlier = rowById.putIfAbsent(item.id(), row.number());
      if (earlier != null) {
        throw new DoorbusterException(
            Code.INVALID,
            "rows %d and %d: id \"%s\" appears twice".formatted(earlier, row.number(), item.id()));
      }
      if (lines.size() == Table.ITEMS_MAX) {
        throw Table.tooMany(row);
      }
      lines.add(new ItemImport.Line(row.number(), item));
      stockSoFar += item.stock();
    }
    if (lines.isEmpty()) {
      throw header.row().refusal("there are no items below the header");
    }
    return List.copyOf(lines);
  }

  private void checkShape(Row row) {
    if (row.hidden()) {
      throw DoorbusterException.invalid("this row", "is hidden: show it, or delete it");
    }
    if (!table.isText() || row.cells().size() <= header.width()) {
      return;
    }
    // An unquoted 1,200 makes a stock of 1 and a limit of 200, and may leave only an empty cell
    // over.
    int stock = header.place(Column.STOCK);
    boolean splitNumber =
        row.cell(stock).text().matches("\\d{1,3}") && row.cell(stock + 1).text().matches("\\d{3}");
    if (splitNumber || !row.cells().stream().skip(header.width()).allMatch(Cell::isEmpty)) {
      throw DoorbusterException.invalid(
          "this row",
          "has %d cells and the header has %d: put quotes around a value that contains the separator"
              .formatted(row.cells().size(), header.width()));
    }
  }

  private boolean isTotal(Row row, long stockSoFar) {
    List<Cell> labels =
        Stream.of(cell(row, Column.ID), cell(row, Column.NAME)).filter(c -> !c.isEmpty()).toList();
    if (labels.isEmpty() || !labels.stream().allMatch(c -> TOTAL.contains(Column.key(c)))) {
      return false;
    }
    if (cell(row, Column.STOCK).isEmpty()
        && row.equals(table.rows().get(table.rows().size() - 1))) {
      return true;
    }
    Cell stock = required(row, Column.STOCK);
    if (numbers.whole(Column.STOCK, stock) != stockSoFar) {
      throw DoorbusterException.invalid(
          "stock", stock.quoted() + " is given as a total, but the rows above make " + stockSoFar);
    }
    return true;
  }

  private ItemSpec item(Row row) {
    String id = id(required(row, Column.ID));
    ItemSpec item =
        ItemSpec.of(id, numbers.whole(Column.STOCK, required(row, Column.STOCK)))
            .withName(Normalizer.normalize(cell(row, Column.NAME).text(), Normalizer.Form.NFC));
    Cell limit = cell(row, Column.USER_LIMIT);
    if (!limit.isEmpty() && !NO_LIMIT.contains(Column.key(limit))) {
      item = item.withUserLimit(numbers.whole(Column.USER_LIMIT, limit));
    }
    Cell probability = cell(row, Column.PROBABILITY);
    if (!probability.isEmpty()) {
      Cell title = header.row().cell(header.place(Column.PROBABILITY));
      item = item.withProbability(Numbers.share(probability, title));
    }
    return item;
  }

  private static String id(Cell cell) {
    String id = cell.plain();
    if (Numbers.ROUNDED.matcher(id).matches()
        || (cell.isNumber() && id.replaceFirst("^0+", "").length() > XlsxFile.NUMBER_DIGITS_MAX)) {
      throw DoorbusterException.invalid(
          "id",
          cell.quoted()
              + " has been rounded by a spreadsheet: format the column as text, and enter it again");
    }
    Matcher forced = FORCED_TEXT.matcher(id);
    return forced.matches() ? forced.replaceFirst("$1$2") : id;
  }

  private Cell required(Row row, Column column) {
    Cell cell = cell(row, column);
    if (cell.isEmpty()) {
      throw DoorbusterException.invalid(column.label(), "is blank");
    }
    return cell;
  }

  private Cell cell(Row row, Column column) {
    Cell cell = row.cell(header.place(column));
    if (cell.type() == Cell.Type.DATE) {
      throw DoorbusterException.invalid(
          column.label(), "has been turned into a date: format it as text, and enter it again");
    }
    if (cell.type() == Cell.Type.ERROR) {
      throw DoorbusterException.invalid(
          column.label(), cell.quoted() + " is a formula with no result: enter the value");
    }
    if (cell.text().indexOf(Encoding.LOST) >= 0) {
      throw DoorbusterException.invalid(
          column.label(), cell.quoted() + " has damaged characters: save the file as CSV UTF-8");
    }
    return cell;
  }
}
