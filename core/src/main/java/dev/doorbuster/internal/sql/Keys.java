package dev.doorbuster.internal.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one or two columns that pick rows out. */
public final class Keys {
  private final String first;
  private final @Nullable String second;
  private final List<Object> values = new ArrayList<>();

  private Keys(String first, @Nullable String second) {
    this.first = first;
    this.second = second;
  }

  public static Keys of(String column, Collection<?> values) {
    Keys keys = new Keys(column, null);
    keys.values.addAll(values);
    return keys;
  }

  public static Keys pairs(String first, String second) {
    return new Keys(first, second);
  }

  public void add(Object firstValue, Object secondValue) {
    values.add(firstValue);
    values.add(secondValue);
  }

  public int size() {
    return second == null ? values.size() : values.size() / 2;
  }

  /** Pairs become ORs, which every database turns into index look-ups; not so row values. */
  String condition(int from, int countMax, List<Object> args) {
    StringBuilder sql = new StringBuilder(second == null ? " " + first + " IN (" : " (");
    for (int i = from; i < Math.min(size(), from + countMax); i++) {
      if (second == null) {
        append(sql.append(i == from ? "" : ","), values.get(i), args);
      } else {
        append(
            sql.append(i == from ? "" : " OR ").append(first).append('='), values.get(2 * i), args);
        append(sql.append(" AND ").append(second).append('='), values.get(2 * i + 1), args);
      }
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
