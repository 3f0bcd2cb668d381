package dev.doorbuster.internal.sql;

import static java.util.stream.Collectors.joining;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an administrator needs to set a ledger up. */
public final class Schemas {
  private static final String FILL_DIRECTORY =
      "INSERT INTO doorbuster_directory (id, number) SELECT id, campaign_no FROM doorbuster_campaign"
          + " WHERE id NOT IN (SELECT id FROM doorbuster_directory);";

  private Schemas() {}

  /** Returns SQL, or for ShardingSphere a rule file. Only that takes a number of shards. */
  public static String of(String dialect, @Nullable Integer shards) {
    if (!dialect.equals("shardingsphere")) {
      String script = dialect.equals("citus") ? citus() : Migrations.script(Dialect.named(dialect));
      if (shards != null) {
        throw DoorbusterException.invalid("shards", "is only for shardingsphere");
      }
      return script;
    }
    if (shards == null) {
      throw DoorbusterException.invalid("shards", "is required for shardingsphere");
    }
    return rules((int) Inputs.range("shards", shards, 2, Shards.COUNT_MAX));
  }

  private static String citus() {
    String distribute =
        """

        SELECT create_distributed_table('%1$s', 'campaign_no', colocate_with => '%2$s')
        WHERE NOT EXISTS (SELECT 1 FROM pg_dist_partition WHERE logicalrelid = '%1$s'::regclass);
        """;
    String lock = "doorbuster_campaign";
    return Migrations.script(new Postgres())
        + """

        -- The directory gives the numbers out and keeps ids apart, as a unique key cannot span shards.
        %s

        ALTER TABLE doorbuster_campaign DROP CONSTRAINT IF EXISTS doorbuster_campaign_id_key;

        CREATE INDEX IF NOT EXISTS doorbuster_campaign_id ON doorbuster_campaign (id);
        """
            .formatted(FILL_DIRECTORY)
        + Migrations.tables(true).stream()
            .map(table -> distribute.formatted(table, table.equals(lock) ? "none" : lock))
            .collect(joining());
  }

  private static String rules(int shards) {
    List<String> sharded = Migrations.tables(true);
    return """
    # Doorbuster's ledger on %1$d servers of MySQL or MariaDB, for ShardingSphere-JDBC 5.5.2.
    # Run the output of `doorbuster schema --dialect mysql` (or mariadb) on each of them, and fill
    # in HOST_n, USER and PASSWORD. Keep the names of the data sources, and the rules.
    databaseName: doorbuster
    dataSources:
    %2$srules:
      - !SHARDING
        tables:
    %3$s    bindingTables:
          - %4$s
        defaultDatabaseStrategy:
          standard: {shardingColumn: campaign_no, shardingAlgorithmName: by_number}
        shardingAlgorithms:
          by_number:
            type: INLINE
            props:
              algorithm-expression: shard_${campaign_no %% %1$d}
              allow-range-query-with-inline-sharding: true
      - !SINGLE
        tables:
    %5$s
    # To move a ledger here, load its dump into every shard. Then run this on each, with @shard set
    # to that shard's number.
    #> %6$s
    %7$s"""
        .formatted(
            shards,
            IntStream.range(0, shards).mapToObj(Schemas::dataSource).collect(joining()),
            lines(
                "      %s:\n        actualDataNodes: shard_${0.." + (shards - 1) + "}.%s", sharded),
            String.join(",", sharded),
            lines("      - shard_0.%s", Migrations.tables(false)),
            FILL_DIRECTORY,
            lines("#> DELETE FROM %s WHERE MOD(campaign_no, " + shards + ") <> @shard;", sharded));
  }

  /** Only MariaDB runs the first comment, and only MySQL the second. */
  private static String dataSource(int shard) {
    return """
      %1$s:
        dataSourceClassName: com.zaxxer.hikari.HikariDataSource
        driverClassName: org.mariadb.jdbc.Driver
        jdbcUrl: jdbc:mariadb://HOST_%2$d/doorbuster?connectTimeout=2000&socketTimeout=4000&allowLocalInfile=false
        username: USER
        password: PASSWORD
        maximumPoolSize: 24
        minimumIdle: 0
        connectionTimeout: 2000
        validationTimeout: 1000
        maxLifetime: 60000
        idleTimeout: 30000
        transactionIsolation: TRANSACTION_READ_COMMITTED
        connectionInitSql: >-
          SET innodb_lock_wait_timeout = 1, sql_safe_updates = 0, net_read_timeout = %3$d
          /*M!, idle_transaction_timeout = %3$d */ /*!80000, wait_timeout = %3$d */
    """
        .formatted(ShardingSphere.dataSource(shard), shard, Dialect.IDLE_SECONDS_MAX);
  }

  private static String lines(String pattern, List<String> tables) {
    return tables.stream().map(table -> pattern.replace("%s", table) + "\n").collect(joining());
  }
}
