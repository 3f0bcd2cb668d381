package dev.doorbuster.server.sheet;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where each column stands, going by one row's titles. */
final class Header {
  /** Titles that mean the id when nothing else does, and otherwise the name. */
  private static final Set<String> ID_OR_NAME = Set.of("item", "product", "prize", "商品", "奖品");

  private static final int TITLE_CHARS_MAX = 100;

  private final Row row;
  private final Map<Column, Integer> places = new EnumMap<>(Column.class);

  Header(Row row) {
    this.row = row;
    for (int i = 0; i < width(); i++) {
      Column column = isTitle(i) ? Column.titled(row.cell(i)) : null;
      if (column != null) {
        places.putIfAbsent(column, i);
      }
    }
    for (int i = 0; i < width(); i++) {
      if (isTitle(i) && ID_OR_NAME.contains(Column.key(row.cell(i)))) {
        places.putIfAbsent(places.containsKey(Column.ID) ? Column.NAME : Column.ID, i);
      }
    }
  }

  private boolean isTitle(int place) {
    return !row.cell(place).isEmpty() && row.cell(place).text().length() <= TITLE_CHARS_MAX;
  }

  Row row() {
    return row;
  }

  int width() {
    return row.cells().size();
  }

  int known() {
    return places.size();
  }

  /** Returns the column's index, or -1. */
  int place(Column column) {
    return places.getOrDefault(column, -1);
  }

  boolean isComplete() {
    return places.containsKey(Column.ID) && places.containsKey(Column.STOCK);
  }

  /** Refuses a header that lacks a column or leaves one in doubt; returns the unused titles. */
  List<String> check() {
    if (!isComplete()) {
      throw row.refusal(
          places.containsKey(Column.ID)
              ? "the header has no stock column (stock, qty, quantity, 库存 or 数量)"
              : "the header has no id column (id, sku or 编号)");
    }
    List<String> unused = new ArrayList<>();
    for (int i = 0; i < width(); i++) {
      if (isTitle(i) && !places.containsValue(i)) {
        checkUnused(row.cell(i));
        unused.add(row.cell(i).text());
      }
    }
    return List.copyOf(unused);
  }

  private void checkUnused(Cell title) {
    Column twin = Column.titled(title);
    if (twin != null) {
      throw row.refusal(
          "the columns %s and %s both mean %s: rename or remove one"
              .formatted(row.cell(place(twin)).quoted(), title.quoted(), twin.label()));
    }
    // Passing over a misspelt limit would put the items on sale without one.
    for (Column column : Column.values()) {
      if (!places.containsKey(column) && column.resembles(title)) {
        throw row.refusal(
            "the column %s is not known: call it \"%s\" if it is that, or else remove it"
                .formatted(title.quoted(), column.label()));
      }
    }
  }
}
