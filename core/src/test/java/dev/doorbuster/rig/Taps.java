package dev.doorbuster.rig;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** Wraps JDBC objects so that they report to a {@link Tap}. */
final class Taps {
  private Taps() {}

  static DataSource pool(DataSource pool, Tap tap) {
    return wrap(
        DataSource.class,
        (proxy, method, args) -> {
          Object result = call(pool, method, args);
          return result instanceof Connection connection ? connection(connection, tap) : result;
        });
  }

  private static Connection connection(Connection connection, Tap tap) throws SQLException {
    tap.borrowed(connection);
    return wrap(
        Connection.class,
        (proxy, method, args) -> {
          if (method.getName().matches("commit|rollback")) tap.ending(connection);
          if (method.getName().equals("commit")) tap.running("COMMIT");
          if (method.getName().equals("close")) tap.returning(connection);
          Object result = call(connection, method, args);
          return result instanceof Statement statement
              ? statement(method.getReturnType(), statement, sqlIn(args, ""), tap)
              : result;
        });
  }

  private static Object statement(Class<?> type, Statement statement, String prepared, Tap tap) {
    return wrap(
        type,
        (proxy, method, args) -> {
          boolean runs = method.getName().startsWith("execute");
          if ((runs && (args != null || !prepared.isEmpty()))
              || (method.getName().equals("addBatch") && args != null)) {
            tap.running(sqlIn(args, prepared));
          }
          return call(statement, method, args);
        });
  }

  private static String sqlIn(Object[] args, String otherwise) {
    return args != null && args[0] instanceof String sql ? sql : otherwise;
  }

  private static <T> T wrap(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Taps.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static Object call(Object target, Method method, Object[] args) throws Throwable {
    try {
      return method.invoke(target, args);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
