package dev.doorbuster.internal.sql;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The current row of a result. Columns count from 1. */
public final class Row {
  private final ResultSet result;
  private final Dialect dialect;

  Row(ResultSet result, Dialect dialect) {
    this.result = result;
    this.dialect = dialect;
  }

  /** Returns a number, or 0 for NULL. */
  public long number(int column) throws SQLException {
    return result.getLong(column);
  }

  public @Nullable Long numberOrNull(int column) throws SQLException {
    long value = result.getLong(column);
    return result.wasNull() ? null : value;
  }

  public String text(int column) throws SQLException {
    return requireNonNull(textOrNull(column));
  }

  public @Nullable String textOrNull(int column) throws SQLException {
    return dialect.text(result, column);
  }

  /** Takes each row in turn. */
  public interface Handler {
    void accept(Row row) throws SQLException;
  }

  /** Turns a row into a value. */
  public interface Mapper<T> {
    T map(Row row) throws SQLException;
  }
}
