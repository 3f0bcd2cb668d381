package dev.doorbuster.bench.stage;

import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the servers' own counters. */
public final class Statistics {
  private static final String MYSQL =
      """
      SHOW GLOBAL STATUS WHERE Variable_name IN ('Questions', 'Com_commit', 'Bytes_received',
        'Innodb_data_fsyncs', 'Innodb_os_log_written', 'Innodb_buffer_pool_read_requests')""";

  private static final String POSTGRESQL =
      """
      SELECT 'transactions', SUM(xact_commit + xact_rollback) FROM pg_stat_database
      UNION ALL SELECT 'buffer hits', SUM(blks_hit) FROM pg_stat_database
      UNION ALL SELECT 'log bytes', wal_bytes FROM pg_stat_wal""";

  private Statistics() {}

  /** Returns how many commands Redis has run, those inside scripts too. */
  public static long commands(RedisServer redis) {
    return Long.parseLong(info(redis, "stats").getOrDefault("total_commands_processed", ""));
  }

  /**
   * Returns how many statements the database server has run. PostgreSQL counts only transactions,
   * and publishes them about a second late.
   */
  public static long statements(TestDatabase database) {
    Map<String, Long> counters = counters(database);
    return counters.getOrDefault("Questions", 0L) + counters.getOrDefault("transactions", 0L);
  }

  static Map<String, String> info(RedisServer redis, String section) {
    Map<String, String> fields = new LinkedHashMap<>();
    redis
        .command("INFO", section)
        .lines()
        .map(line -> line.split(":", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> fields.put(pair[0], pair[1]));
    return fields;
  }

  static Map<String, Long> counters(TestDatabase database) {
    Map<String, Long> counters = new LinkedHashMap<>();
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery(database.kind() == Database.POSTGRESQL ? POSTGRESQL : MYSQL)) {
      while (rows.next()) {
        counters.put(rows.getString(1), rows.getLong(2));
      }
      return counters;
    } catch (SQLException e) {
      throw new IllegalStateException("could not read the database's counters", e);
    }
  }
}
