package dev.doorbuster.internal.ledger;

import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.store.ServerName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/**
 * A SQLite file that can fail over to an earlier copy of itself, on a clock that the test moves.
 */
final class SimulatedDatabase implements Ticker, AutoCloseable {
  static final long START_MILLIS = 1_800_000_000_000L;

  private static final Dialect SQLITE = Dialect.named("sqlite");

  private final Path folder;
  private final List<Connection> opened = new ArrayList<>();
  private Path primary;
  private int files;
  private int failovers;
  private int server;
  private long millis;

  /** How far the database's clock is ahead of the nodes' own. */
  long aheadMillis;

  SimulatedDatabase(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.primary = newFile();
  }

  @Override
  public long nanos() {
    return millis * 1_000_000;
  }

  @Override
  public long ownMillis() {
    return START_MILLIS + millis;
  }

  void pass(long moreMillis) {
    millis += moreMillis;
  }

  /** Returns a replica that receives nothing more. */
  Path replica() {
    Path copy = newFile();
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + primary);
        Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA synchronous = OFF");
      statement.execute("VACUUM INTO '" + copy + "'");
      return copy;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Breaks every connection, and goes on from a replica: on a new server, or under the old name.
   */
  void failOver(Path replica, boolean newServer) {
    try {
      primary = Files.copy(replica, newFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    failovers++;
    server += newServer ? 1 : 0;
  }

  private Path newFile() {
    return folder.resolve(files++ + ".db");
  }

  /** One node's pool, of one connection. */
  final class Pool {
    private Connection connection;
    private int connectedAt;

    /** Whether dead connections are replaced without the node's noticing, on a new server. */
    boolean validates;

    private int serverKnown;

    /** Runs before each borrowing, and may throw. */
    Hook borrowing = () -> {};

    /** Runs in place of the next commit, which it is given. */
    CommitHook committing;

    DataSource dataSource() {
      return wrap(DataSource.class, (proxy, method, args) -> borrow());
    }

    private Connection borrow() throws SQLException {
      borrowing.run();
      if (connection != null && connectedAt != failovers) {
        connection = null;
        if (!validates || serverKnown == server) {
          throw broken();
        }
      }
      if (connection == null) {
        connection =
            DriverManager.getConnection(
                "jdbc:sqlite:" + primary + "?synchronous=OFF&journal_mode=WAL");
        opened.add(connection);
        connectedAt = failovers;
        serverKnown = server;
      }
      Connection real = connection;
      int at = connectedAt;
      return wrap(
          Connection.class,
          (proxy, method, args) -> {
            if (method.getName().equals("close") || method.getName().equals("abort")) {
              return null;
            }
            Object result = call(real, method, args, at);
            return method.getReturnType() == Statement.class
                ? statement((Statement) result, at)
                : result;
          });
    }

    private Statement statement(Statement real, int at) {
      return wrap(
          Statement.class,
          (proxy, method, args) -> {
            CommitHook hook = committing;
            if (hook != null && args != null && "COMMIT".equals(args[0])) {
              committing = null;
              hook.run(arrives -> real.execute(arrives ? "COMMIT" : "ROLLBACK"));
              throw broken();
            }
            return call(real, method, args, method.getName().equals("close") ? failovers : at);
          });
    }
  }

  interface Hook {
    void run() throws SQLException;
  }

  interface Commit {
    void end(boolean arrives) throws SQLException;
  }

  interface CommitHook {
    void run(Commit commit) throws SQLException;
  }

  static SQLException broken() {
    return new SQLException("the connection is broken", "08S01");
  }

  private Object call(Object target, Method method, Object[] args, int connectedAt)
      throws Throwable {
    if (connectedAt != failovers) {
      throw broken();
    }
    if (args != null && args[0] instanceof String sql) {
      args[0] =
          sql.replace(SQLITE.clock(), Long.toString(START_MILLIS + millis + aheadMillis))
              .replace("synchronous = FULL", "synchronous = OFF")
              .replace(ServerName.of(SQLITE), "'server " + server + "'");
    }
    try {
      return method.invoke(target, args);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static <T> T wrap(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            SimulatedDatabase.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection : opened) {
      connection.close();
    }
  }
}
