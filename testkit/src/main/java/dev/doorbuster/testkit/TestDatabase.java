package dev.doorbuster.testkit;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One database, and the ways to reach it. Closing it closes its pools and those of its views. */
public sealed class TestDatabase implements AutoCloseable permits UrlDatabase {
  private static final int DEFAULT_POOL_SIZE = 10;

  private final Database kind;
  private final int port;
  private final String name;
  private final boolean mariadbDriver;
  private final String user;
  private final List<Runnable> onClose = new ArrayList<>();
  private @Nullable HikariDataSource defaultPool;

  TestDatabase(Database kind, int port, String name, boolean mariadbDriver, String user) {
    this.user = user;
    this.kind = kind;
    this.port = port;
    this.name = name;
    this.mariadbDriver = mariadbDriver;
  }

  static TestDatabase sqlite() {
    String file = Scratch.folder("sqlite").resolve("ledger.db").toString();
    return new TestDatabase(Database.SQLITE, 0, file, false, Installation.USER);
  }

  /** Returns a database that the kit did not start. The URL has the user and password in it. */
  public static TestDatabase ofUrl(String url, Database kind) {
    return new UrlDatabase(kind, url);
  }

  public Database kind() {
    return kind;
  }

  public int port() {
    return port;
  }

  /** Returns the database's name on its server, or SQLite's file. */
  public String name() {
    return name;
  }

  public String url() {
    String place = "://" + Ports.HOST + ":" + port + "/" + name;
    return switch (kind) {
      case SQLITE -> "jdbc:sqlite:" + name;
      case MARIADB -> "jdbc:mariadb" + place;
      case MYSQL ->
          (mariadbDriver ? "jdbc:mariadb" : "jdbc:mysql") + place + "?allowPublicKeyRetrieval=true";
      case POSTGRESQL -> "jdbc:postgresql" + place;
    };
  }

  public String user() {
    return user;
  }

  public String password() {
    return Installation.PASSWORD;
  }

  /** Returns the flags that point the command line at this database, and then {@code more}. */
  public String[] flags(String... more) {
    List<String> flags = new ArrayList<>(List.of("--db", url()));
    if (kind != Database.SQLITE) {
      flags.addAll(List.of("--db-user", user(), "--db-password", password()));
    }
    flags.addAll(List.of(more));
    return flags.toArray(String[]::new);
  }

  /** Returns the same pool every time. */
  public synchronized HikariDataSource dataSource() {
    if (defaultPool == null) {
      defaultPool = dataSource(DEFAULT_POOL_SIZE);
    }
    return defaultPool;
  }

  /** Returns a new pool with HikariCP's own time-outs. It can be adjusted until it is used. */
  public synchronized HikariDataSource dataSource(int poolSize) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url());
    if (kind != Database.SQLITE) {
      pool.setUsername(user());
      pool.setPassword(password());
    }
    pool.setMaximumPoolSize(poolSize);
    pool.setMinimumIdle(1);
    pool.setInitializationFailTimeout(-1);
    onClose.add(pool::close);
    return pool;
  }

  /** Opens a connection outside any pool. */
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url(), user(), password());
  }

  /** Runs one statement, and returns how many rows it changed. */
  public int execute(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      return statement.execute(sql) ? 0 : statement.getUpdateCount();
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  /** Runs a query whose answer is one number. */
  public long queryLong(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      rows.next();
      return rows.getLong(1);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  /** Points the proxy at this database's server, and returns the database as seen through it. */
  public TestDatabase through(FaultProxy proxy) {
    if (kind == Database.SQLITE) {
      throw new IllegalStateException("SQLite has no socket to put a proxy on");
    }
    proxy.forwardTo(port);
    return at(proxy.port());
  }

  /** Returns this MySQL database as reached by MariaDB's driver. */
  public TestDatabase withMariaDbDriver() {
    return view(port, true, user);
  }

  /** Returns the database of this name behind another port: a pooler's, or a replica's. */
  public TestDatabase at(int otherPort) {
    return view(otherPort, mariadbDriver, user);
  }

  /** Returns this database as reached by an account that has the same password. */
  public TestDatabase as(String otherUser) {
    return view(port, mariadbDriver, otherUser);
  }

  /** Backs it up, with the command that the manual gives, and returns the file. */
  public Path dump() {
    return Clients.dump(this);
  }

  /** Runs a script through the database's own client. A dump replaces the tables that it holds. */
  public void load(Path file) {
    Clients.load(this, file);
  }

  @Override
  public synchronized void close() {
    onClose.forEach(Runnable::run);
    onClose.clear();
    defaultPool = null;
  }

  @Override
  public String toString() {
    return url();
  }

  private synchronized TestDatabase view(
      int viewPort, boolean viewUsesMariadbDriver, String viewUser) {
    TestDatabase view = new TestDatabase(kind, viewPort, name, viewUsesMariadbDriver, viewUser);
    onClose.add(view::close);
    return view;
  }
}
