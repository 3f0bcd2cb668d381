package dev.doorbuster.internal.sql;

import java.sql.SQLException;

/**
 * A statement that changes rows. Its guard is the check behind the rules: it must find every row
 * that it was sent for.
 *
 * @param rows how many rows it must find, or {@link #ANY}
 * @param what names those rows in an error
 */
public record Write(String sql, int rows, String what) {
  static final int ANY = -1;

  private static final String INTEGRITY_VIOLATION = "23000";

  /** Returns a statement that may find any number of rows. */
  public static Write unguarded(String sql) {
    return new Write(sql, ANY, "");
  }

  void check(int found) throws SQLException {
    if (rows != ANY && found != rows) {
      throw new SQLException(
          "the update of " + what + " found " + found + " rows, not " + rows, INTEGRITY_VIOLATION);
    }
  }
}
