package dev.doorbuster.rig;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Sits between a node and its real pool, and sees what passes. A hook may block or throw. */
public interface Tap {
  default void borrowed(Connection connection) throws SQLException {}

  /** Comes before each statement runs, COMMIT among them. */
  default void running(String sql) throws SQLException {}

  default void returning(Connection connection) throws SQLException {}

  default DataSource on(DataSource pool) {
    return Taps.pool(pool, this);
  }
}
