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
 * the limit of one unit a user, and would find a repeat.
 */
final class Orders {
  private final TestDatabase database;
  private final HikariDataSource pool;

  Orders(TestDatabase database, int connections) {
    this.database = database;
    boolean postgres = database.kind() == Database.POSTGRESQL;
    database.execute(
        """
        CREATE TABLE orders (item INT NOT NULL, user_id %1$s NOT NULL, request_key %1$s NOT NULL,
          created_at BIGINT NOT NULL, PRIMARY KEY (item, user_id))"""
            .formatted(postgres ? "VARCHAR(128)" : "VARBINARY(128)"));
    pool = database.dataSource(connections);
    pool.setMinimumIdle(connections);
    pool.setAutoCommit(false);
    pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    if (postgres) {
      pool.addDataSourceProperty("prepareThreshold", "1");
    } else {
      pool.addDataSourceProperty("useServerPrepStmts", "true");
    }
    Stage.filled(pool);
  }

  /** Returns a connection with a transaction open. Closing it rolls back what is not committed. */
  Connection begin() throws SQLException {
    return pool.getConnection();
  }

  void insert(Connection connection, int item, String user, String key) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO orders VALUES (?, ?, ?, ?)")) {
      insert.setInt(1, item);
      insert.setString(2, user);
      insert.setString(3, key);
      insert.setLong(4, System.currentTimeMillis());
      insert.executeUpdate();
    }
  }

  long count(int item) {
    return database.queryLong("SELECT COUNT(*) FROM orders WHERE item = " + item);
  }
}
