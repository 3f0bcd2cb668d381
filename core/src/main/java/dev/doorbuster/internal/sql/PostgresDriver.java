package dev.doorbuster.internal.sql;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What only PostgreSQL's own driver can do. The application brings it, hence the reflection. */
record PostgresDriver(Class<?> api) {
  /** Returns null for a connection of another driver. */
  static @Nullable PostgresDriver of(Connection connection) throws SQLException {
    try {
      Class<?> api = Class.forName("org.postgresql.PGConnection");
      return connection.isWrapperFor(api) ? new PostgresDriver(api) : null;
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  /** Returns the process that the login named. A pooler makes one up. */
  int processId(Connection connection) throws SQLException {
    return get(connection, "getBackendPID");
  }

  /** Does what prepareThreshold=0 does: the next transaction may be on another connection. */
  Session.Undo nameNoStatements(Connection connection) throws SQLException {
    int threshold = get(connection, "getPrepareThreshold");
    setThreshold(connection, 0);
    return () -> setThreshold(connection, threshold);
  }

  private int get(Connection connection, String getter) throws SQLException {
    try {
      return (Integer) api.getMethod(getter).invoke(connection.unwrap(api));
    } catch (ReflectiveOperationException e) {
      throw new SQLException("the driver's " + getter + " failed", e);
    }
  }

  private void setThreshold(Connection connection, int threshold) throws SQLException {
    try {
      api.getMethod("setPrepareThreshold", int.class).invoke(connection.unwrap(api), threshold);
    } catch (ReflectiveOperationException e) {
      throw new SQLException("cannot set prepareThreshold", e);
    }
  }
}
