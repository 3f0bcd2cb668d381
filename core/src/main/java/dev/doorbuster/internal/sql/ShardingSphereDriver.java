package dev.doorbuster.internal.sql;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the real connections behind one of ShardingSphere's, which ignores time-outs, cannot be
 * aborted, and keeps each of them until its close. The application brings it, hence the reflection.
 */
record ShardingSphereDriver(Class<?> api, Method manager, Method connections, Object mode) {
  private static final String CONNECTION =
      "org.apache.shardingsphere.driver.jdbc.core.connection.ShardingSphereConnection";

  /** Returns null for a connection of another driver. */
  static @Nullable ShardingSphereDriver of(Connection connection) throws SQLException {
    try {
      Class<?> api = Class.forName(CONNECTION);
      if (!connection.isWrapperFor(api)) {
        return null;
      }
      Method manager = api.getMethod("getDatabaseConnectionManager");
      Method connections =
          Stream.of(manager.getReturnType().getMethods())
              .filter(m -> m.getName().equals("getConnections") && m.getParameterCount() == 5)
              .findFirst()
              .orElseThrow(NoSuchMethodException::new);
      Object anyMode = connections.getParameterTypes()[4].getEnumConstants()[0];
      return new ShardingSphereDriver(api, manager, connections, anyMode);
    } catch (ClassNotFoundException e) {
      return null;
    } catch (NoSuchMethodException e) {
      throw new SQLException("this version of ShardingSphere-JDBC does not fit: use 5.5.2", e);
    }
  }

  /** Returns the connection that statements for a data source will use. */
  Connection to(Connection connection, String dataSource) throws SQLException {
    Connection own = (Connection) connection.unwrap(api);
    Object all = call(connections, call(manager, own), own.getSchema(), dataSource, 0, 1, mode);
    return (Connection) ((List<?>) all).get(0);
  }

  /** Gives the real connections back, or the next commit would go to every shard used so far. */
  void release(Connection connection) throws SQLException {
    try {
      ((AutoCloseable) call(manager, connection.unwrap(api))).close();
    } catch (Exception e) {
      throw e instanceof SQLException known ? known : new SQLException(e);
    }
  }

  private static Object call(Method method, Object target, Object... args) throws SQLException {
    try {
      return method.invoke(target, args);
    } catch (InvocationTargetException | IllegalAccessException e) {
      throw e.getCause() instanceof SQLException known ? known : new SQLException(e);
    }
  }
}
