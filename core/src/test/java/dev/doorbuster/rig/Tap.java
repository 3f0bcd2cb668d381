package dev.doorbuster.rig;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/** Sits between a node and its real pool, and sees what passes. A hook may block or throw. */
public interface Tap {
  /** Adds every statement to the list. */
  static Tap recording(List<String> statements) {
    return new Tap() {
      @Override
      public void running(String sql) {
        statements.add(sql);
      }
    };
  }

  default void borrowed(Connection connection) throws SQLException {}

  /** Comes before each statement runs, COMMIT among them. */
  default void running(String sql) throws SQLException {}

  /** Comes before a commit or a rollback by JDBC. */
  default void ending(Connection connection) throws SQLException {}

  default void returning(Connection connection) throws SQLException {}

  default DataSource on(DataSource pool) {
    return Taps.pool(pool, this);
  }
}
