package dev.doorbuster.internal.sql;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The current row of a result. Columns go by their names, so give an expression one. */
public final class Row {
  private final ResultSet result;
  private final Dialect dialect;

  Row(ResultSet result, Dialect dialect) {
    this.result = result;
    this.dialect = dialect;
  }

  /** Returns the number in the only column, or 0 for NULL. */
  public long number() throws SQLException {
    return result.getLong(1);
  }

  /** Returns a number, or 0 for NULL. */
  public long number(String column) throws SQLException {
    return result.getLong(column);
  }

  public @Nullable Long numberOrNull(String column) throws SQLException {
    long value = result.getLong(column);
    return result.wasNull() ? null : value;
  }

  /** Returns the text in the only column. */
  public String text() throws SQLException {
    return requireNonNull(dialect.text(result, 1));
  }

  public String text(String column) throws SQLException {
    return requireNonNull(textOrNull(column));
  }

  public @Nullable String textOrNull(String column) throws SQLException {
    return dialect.text(result, result.findColumn(column));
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
