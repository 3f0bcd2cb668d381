package dev.doorbuster.internal.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows to insert into one table. A value is a whole number, a text or null. A column that is null
 * in every row is left out, and so costs nothing.
 */
public final class Rows {
  final String table;
  private final Map<String, Integer> columns;
  private final List<@Nullable Object[]> values;

  public Rows(String table) {
    this(table, new LinkedHashMap<>(), new ArrayList<>());
  }

  private Rows(String table, Map<String, Integer> columns, List<@Nullable Object[]> values) {
    this.table = table;
    this.columns = columns;
    this.values = values;
  }

  /** Starts a row. */
  public Rows add() {
    values.add(new Object[columns.size()]);
    return this;
  }

  /** Starts a row of a campaign. */
  public Rows add(long campaignNo) {
    return add().set("campaign_no", campaignNo);
  }

  /** Sets a column of the row that was started last. */
  public Rows set(String column, @Nullable Object value) {
    if (value != null) {
      Integer known = columns.putIfAbsent(column, columns.size());
      int index = known == null ? columns.size() - 1 : known;
      @Nullable Object[] row = values.get(size() - 1);
      if (index >= row.length) {
        row = Arrays.copyOf(row, index + 16);
        values.set(size() - 1, row);
      }
      row[index] = value;
    }
    return this;
  }

  int size() {
    return values.size();
  }

  List<String> columns() {
    return List.copyOf(columns.keySet());
  }

  int width() {
    return columns.size();
  }

  @Nullable Object get(int row, int column) {
    @Nullable Object[] found = values.get(row);
    return column < found.length ? found[column] : null;
  }

  /** Cuts them into parts of at most so many rows and, unless one row is longer, bytes of SQL. */
  List<Rows> split(int rowsMax, int bytesMax) {
    List<Rows> parts = new ArrayList<>();
    int from = 0;
    long bytes = 0;
    for (int i = 0; i < size(); i++) {
      long size = bytesAtMost(i);
      if (i > from && (i - from == rowsMax || bytes + size > bytesMax)) {
        parts.add(new Rows(table, columns, values.subList(from, i)));
        from = i;
        bytes = 0;
      }
      bytes += size;
    }
    parts.add(new Rows(table, columns, values.subList(from, size())));
    return parts;
  }

  /** A character is up to three bytes, and hex or an escape doubles each. */
  private long bytesAtMost(int row) {
    long bytes = 2;
    for (int column = 0; column < width(); column++) {
      Object value = get(row, column);
      bytes += value instanceof String text ? 12 + 6L * text.length() : value == null ? 5 : 21;
    }
    return bytes;
  }

  String insertInto() {
    return "INSERT INTO " + table + " (" + String.join(", ", columns.keySet()) + ") ";
  }
}
