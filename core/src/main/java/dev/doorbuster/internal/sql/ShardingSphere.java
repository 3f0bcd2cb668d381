package dev.doorbuster.internal.sql;

import dev.doorbuster.DoorbusterException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;

/**
 * MySQL or MariaDB servers behind ShardingSphere-JDBC. It would send a {@code SET} to every shard,
 * so the rule file has the session's settings.
 */
final class ShardingSphere extends Mysql {
  private final ShardingSphereDriver driver;
  private final int shards;

  ShardingSphere(String name, ShardingSphereDriver driver, int shards) {
    super(name, false);
    this.driver = driver;
    this.shards = shards;
  }

  static String dataSource(int shard) {
    return "shard_" + shard;
  }

  private static String hint(int shard) {
    return "/* SHARDINGSPHERE_HINT: DATA_SOURCE_NAME=" + dataSource(shard) + " */ ";
  }

  /** Counts the data sources that are named as the printed rule file names them. */
  static int countShards(Connection connection) throws SQLException {
    for (int shard = 0; shard < Shards.COUNT_MAX; shard++) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(hint(shard) + "SELECT 1");
      } catch (SQLException | RuntimeException e) {
        if (String.valueOf(e.getMessage())
            .matches("(?s).*" + dataSource(shard) + ".* not exist.*")) {
          return shard;
        }
        throw e;
      }
    }
    return Shards.COUNT_MAX;
  }

  @Override
  public boolean spread() {
    return true;
  }

  @Override
  public int shards() {
    return shards;
  }

  @Override
  public String onShard(int shard) {
    return hint(shard);
  }

  @Override
  Connection reach(Connection connection, int shard) throws SQLException {
    return driver.to(connection, dataSource(shard));
  }

  @Override
  void afterTransaction(Connection connection) throws SQLException {
    driver.release(connection);
  }

  @Override
  void discard(Connection connection) throws SQLException {
    driver.release(connection);
  }

  /** {@link Shards} asks each of them. */
  @Override
  boolean readOnly(Session session) {
    return false;
  }

  @Override
  Session.Undo prepare(Connection connection) throws SQLException {
    driver.release(connection);
    return () -> connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
  }

  @Override
  Session.Undo prepareToWrite(Session session) {
    return () -> {};
  }

  @Override
  void beginWrite(Session session) throws SQLException {
    session.connection().setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
  }

  @Override
  void beginSnapshot(Session session) throws SQLException {
    session.connection().setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
  }

  /**
   * The engine takes seconds to parse and route 10,000 rows. Those of the shard that the session
   * has entered go straight to the engine's connection there, in the same transaction.
   */
  @Override
  void runInsert(Session session, Rows rows, String statement, List<Object> texts)
      throws SQLException {
    Connection direct = session.shardConnection();
    if (direct == null
        || !rows.columns().get(0).equals("campaign_no")
        || !IntStream.range(0, rows.size())
            .allMatch(
                row ->
                    rows.get(row, 0) instanceof Number no
                        && no.longValue() % shards == session.enteredShard())) {
      super.runInsert(session, rows, statement, texts);
      return;
    }
    try (PreparedStatement insert = session.prepare(direct, statement, texts.toArray())) {
      insert.executeUpdate();
    }
  }

  @Override
  void start(Session session) throws SQLException {
    super.start(session);
    for (int shard = 0; shard < shards; shard++) {
      String name = dataSource(shard);

      if (session.number(hint(shard) + "SELECT @@innodb_lock_wait_timeout") != 1) {
        throw DoorbusterException.invalid(
            "ledger",
            "would wait too long for a lock on %s: give it the connectionInitSql that"
                + " `doorbuster schema --dialect shardingsphere` prints",
            name);
      }
    }
  }
}
