package dev.doorbuster.internal.store;

import java.sql.SQLException;

/** The check behind the rules: a guarded statement must find every row that it was sent for. */
final class Guards {
  private static final String INTEGRITY_VIOLATION = "23000";

  private Guards() {}

  static void expect(int found, int wanted, String what) throws SQLException {
    if (found != wanted) {
      throw new SQLException(
          "the update of " + what + " found " + found + " rows, not " + wanted,
          INTEGRITY_VIOLATION);
    }
  }
}
