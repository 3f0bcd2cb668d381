package dev.doorbuster.bench.peer;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/**
 * A peer's table of orders, and its pool. The primary key is the table's only index: it enforces
 * the limit of one unit a user, and would find a repeat. It is spared the index that a sweep of
 * expired holds would need.
 */
final class Orders {
  private static final long HOLD_MILLIS = 15 * 60_000;
  private static final int PAYING_CONNECTIONS_MAX = 64;

  private final TestDatabase database;
  private final HikariDataSource pool;

  /** Commits each statement by itself, so that a payment takes one round trip. */
  private final HikariDataSource payments;

  Orders(TestDatabase database, int connections) {
    this.database = database;
    boolean postgres = database.kind() == Database.POSTGRESQL;
    database.execute(
        """
        CREATE TABLE orders (item INT NOT NULL, user_id %1$s NOT NULL, request_key %1$s NOT NULL,
          created_at BIGINT NOT NULL, paid BOOLEAN NOT NULL, PRIMARY KEY (item, user_id))"""
            .formatted(postgres ? "VARCHAR(128)" : "VARBINARY(128)"));
    pool = pool(database, connections, false);
    payments = pool(database, Math.min(connections, PAYING_CONNECTIONS_MAX), true);
  }

  private static HikariDataSource pool(TestDatabase database, int connections, boolean autoCommit) {
    HikariDataSource pool = database.dataSource(connections);
    pool.setMinimumIdle(connections);
    pool.setAutoCommit(autoCommit);
    pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    if (database.kind() == Database.POSTGRESQL) {
      pool.addDataSourceProperty("prepareThreshold", "1");
    } else {
      pool.addDataSourceProperty("useServerPrepStmts", "true");
    }
    return Stage.filled(pool);
  }

  /** Returns a connection with a transaction open. Closing it rolls back what is not committed. */
  Connection begin() throws SQLException {
    return pool.getConnection();
  }

  void insert(Connection connection, int item, String user, String key) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO orders VALUES (?, ?, ?, ?, FALSE)")) {
      insert.setInt(1, item);
      insert.setString(2, user);
      insert.setString(3, key);
      insert.setLong(4, System.currentTimeMillis());
      insert.executeUpdate();
    }
  }

  /** Marks an order as paid, unless its hold has run out. */
  boolean pay(int item, String user) throws SQLException {
    try (Connection connection = payments.getConnection();
        PreparedStatement update =
            connection.prepareStatement(
                "UPDATE orders SET paid = TRUE WHERE item = ? AND user_id = ? AND created_at > ?")) {
      update.setInt(1, item);
      update.setString(2, user);
      update.setLong(3, System.currentTimeMillis() - HOLD_MILLIS);
      return update.executeUpdate() == 1;
    }
  }

  /** Deletes an order that is not paid, which gives its user the allowance back. */
  boolean cancel(Connection connection, int item, String user) throws SQLException {
    try (PreparedStatement delete =
        connection.prepareStatement(
            "DELETE FROM orders WHERE item = ? AND user_id = ? AND NOT paid")) {
      delete.setInt(1, item);
      delete.setString(2, user);
      return delete.executeUpdate() == 1;
    }
  }

  long paid(int item) {
    return database.queryLong("SELECT COUNT(*) FROM orders WHERE paid AND item = " + item);
  }

  long count(int item) {
    return database.queryLong("SELECT COUNT(*) FROM orders WHERE item = " + item);
  }
}
