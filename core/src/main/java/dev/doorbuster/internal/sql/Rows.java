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
  private final String[] columns;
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
