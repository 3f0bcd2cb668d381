package dev.doorbuster.internal.sql;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.sql.SQLException;

/** What to make of a driver's exception. */
public final class SqlErrors {
  private SqlErrors() {}

  /** Tells whether another connection might do better. */
  static boolean brokenConnection(Exception e) {
    String state = e instanceof SQLException sql ? String.valueOf(sql.getSQLState()) : "";
    // A pool that has closed a broken connection gives no state.
    return state.startsWith("08") || state.startsWith("57P") || state.equals("null");
  }

  /** Returns the exception for a caller whose call committed nothing. */
  public static DoorbusterException unavailable(Exception cause) {
    if (cause instanceof DoorbusterException known) {
      return known;
    }
    return DoorbusterException.of(
        Code.UNAVAILABLE, cause, "the ledger is unavailable: %s", describe(cause));
  }

  /**
   * Returns the first line of the deepest message: later lines can quote a whole row, seed and all.
   */
  public static String describe(Exception e) {
    Throwable deepest = e;
    for (Throwable cause = e; cause instanceof SQLException; cause = cause.getCause()) {
      deepest = cause;
    }
    String line =
        String.valueOf(deepest.getMessage()).lines().findFirst().orElse(deepest.toString());
    return line.length() > 300 ? line.substring(0, 300) + "..." : line;
  }
}
