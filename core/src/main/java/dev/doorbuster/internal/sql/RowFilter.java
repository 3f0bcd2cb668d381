package dev.doorbuster.internal.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The values of one or two columns that pick rows out. */
public final class RowFilter {
  private static final int RANGE_KEYS_MIN = 16;

  private final String first;
  private final @Nullable String second;
  private final List<Object> values = new ArrayList<>();

  private boolean ascending;

  private RowFilter(String first, @Nullable String second) {
    this.first = first;
    this.second = second;
  }

  public static RowFilter of(String column, Collection<?> values) {
    RowFilter keys = new RowFilter(column, null);
    keys.values.addAll(values);
    return keys;
  }

  /**
   * Sequence numbers, for a query or an update. Not for a delete, which would wait for a lock on
   * the row after a range.
   */
  public static RowFilter seqs(Collection<Long> seqs) {
    RowFilter keys = of("seq", new TreeSet<>(seqs));
    keys.ascending = true;
    return keys;
  }

  public static RowFilter pairs(String first, String second) {
    return new RowFilter(first, second);
  }

  public void add(Object firstValue, Object secondValue) {
    values.add(firstValue);
    values.add(secondValue);
  }

  public int size() {
    return second == null ? values.size() : values.size() / 2;
  }

  /** Pairs become what the database turns into index look-ups: row values in SQLite, else ORs. */
  String condition(Dialect dialect, int from, int countMax, List<Object> args) {
    int count = Math.min(size() - from, countMax);
    if (second != null && dialect instanceof Sqlite) {
      StringBuilder rows =
          new StringBuilder(" (" + first + ", " + second + ") IN (SELECT * FROM (VALUES ");
      for (int i = from; i < from + count; i++) {
        append(rows.append(i == from ? "(" : ",("), values.get(2 * i), args);
        append(rows.append(','), values.get(2 * i + 1), args);
        rows.append(')');
      }
      return rows.append("))").toString();
    }
    String start = second == null ? " " + first + " IN (" : " (";
    if (ascending && count >= RANGE_KEYS_MIN) {
      // Walking over rows that lie close together costs less than searching for each.
      long low = (Long) values.get(from);
      long high = (Long) values.get(from + count - 1);
      String range = " " + first + " BETWEEN " + low + " AND " + high;
      if (high - low < count) {
        return range;
      }
      start = high - low < 4L * count ? range + " AND " + first + " + 0 IN (" : start;
    }
    StringBuilder sql = new StringBuilder(start);
    for (int i = from; i < from + count; i++) {
      if (second == null) {
        append(sql.append(i == from ? "" : ","), values.get(i), args);
      } else {
        append(
            sql.append(i == from ? "" : " OR ").append(first).append('='), values.get(2 * i), args);
        append(sql.append(" AND ").append(second).append('='), values.get(2 * i + 1), args);
      }
    }
    if (second != null
        && count > 1
        && values.get(2 * from).equals(values.get(2 * (from + count - 1)))) {
      // A planner would take out a value that all pairs share, and read every row that has it.
      sql.append(" OR ").append(first).append('=');
      append(sql, values.get(2 * from) instanceof Number ? Long.valueOf(-1) : "", args);
      append(
          sql.append(" AND ").append(second).append('='),
          values.get(2 * from + 1) instanceof Number ? Long.valueOf(-1) : "",
          args);
    }
    return sql.append(')').toString();
  }

  private static void append(StringBuilder sql, Object value, List<Object> args) {
    if (value instanceof Number number) {
      sql.append(number.longValue());
    } else {
      sql.append('?');
      args.add(value);
    }
  }
}
