package dev.doorbuster.internal.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes that wait to be sent together. A round trip costs more than a small statement, and the
 * drivers of MariaDB and PostgreSQL send a JDBC batch without waiting for each reply.
 */
final class PendingWrites {
  /** Keeps the unread replies within a socket's buffer. */
  private static final int WRITES_MAX = 64;

  private final Connection connection;
  private final int writesMax;
  private final List<Write> waiting = new ArrayList<>();

  PendingWrites(Connection connection, Dialect dialect) {
    this.connection = connection;
    // SQLite has no round trips, and its driver drops the error codes of a batch.
    this.writesMax = dialect.oneWriter() ? 1 : WRITES_MAX;
  }

  void add(Write write) throws SQLException {
    waiting.add(write);
    if (waiting.size() == writesMax) {
      send();
    }
  }

  /** Statements after one that fails may still run, so a failure must end in a rollback. */
  void send() throws SQLException {
    if (waiting.isEmpty()) {
      return;
    }
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      if (waiting.size() == 1) {
        waiting.get(0).check(statement.executeUpdate(waiting.get(0).sql()));
        return;
      }
      for (Write write : waiting) {
        statement.addBatch(write.sql());
      }
      int[] found = statement.executeBatch();
      for (int i = 0; i < waiting.size(); i++) {
        waiting.get(i).check(found[i]);
      }
    } finally {
      drop();
    }
  }

  void drop() {
    waiting.clear();
  }
}
