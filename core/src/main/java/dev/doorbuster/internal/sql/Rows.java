package dev.doorbuster.internal.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows to write to one table. A value is a whole number, a text or null. */
public final class Rows {
  final String table;
  final List<@Nullable Object[]> values = new ArrayList<>();
  final String[] columns;
  private final boolean[] filled;

  public Rows(String table, String... columns) {
    this.table = table;
    this.columns = columns;
    this.filled = new boolean[columns.length];
  }

  public void add(@Nullable Object... row) {
    for (int i = 0; i < filled.length; i++) {
      filled[i] |= row[i] != null;
    }
    values.add(row);
  }

  /** Cuts them into parts of at most so many rows and, unless one row is longer, bytes of SQL. */
  List<Rows> split(int rowsMax, int bytesMax) {
    List<Rows> parts = new ArrayList<>();
    int from = 0;
    long bytes = 0;
    for (int i = 0; i < values.size(); i++) {
      long size = bytesAtMost(values.get(i));
      if (i > from && (i - from == rowsMax || bytes + size > bytesMax)) {
        parts.add(part(from, i));
        from = i;
        bytes = 0;
      }
      bytes += size;
    }
    parts.add(from == 0 ? this : part(from, values.size()));
    return parts;
  }

  /** A character is up to three bytes, and hex or an escape doubles each. */
  private static long bytesAtMost(@Nullable Object[] row) {
    long bytes = 2;
    for (Object value : row) {
      bytes += value instanceof String text ? 12 + 6L * text.length() : value == null ? 5 : 21;
    }
    return bytes;
  }

  private Rows part(int from, int to) {
    Rows part = new Rows(table, columns);
    values.subList(from, to).forEach(part::add);
    return part;
  }

  /** The columns that have a value in some row. The others are left out, and so cost nothing. */
  int[] filledColumns() {
    return IntStream.range(0, filled.length).filter(i -> filled[i]).toArray();
  }

  String insertInto(int[] chosen) {
    StringJoiner names = new StringJoiner(", ", "INSERT INTO " + table + " (", ") ");
    for (int column : chosen) {
      names.add(columns[column]);
    }
    return names.toString();
  }
}
