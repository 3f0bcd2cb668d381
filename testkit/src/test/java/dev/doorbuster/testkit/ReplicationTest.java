package dev.doorbuster.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class ReplicationTest {
  private static final String SUM = "SELECT SUM(n) FROM t";

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL", "POSTGRESQL"})
  void aReplicaThatIsBehindLosesCommitsAndAnOldPrimaryRefusesThem(Database kind) throws Exception {
    try (Replication pair = Replication.startWithClock(kind, Replication.Mode.ASYNCHRONOUS)) {
      TestDatabase database = pair.database();
      database.execute("CREATE TABLE t (n INT PRIMARY KEY)");
      database.execute("INSERT INTO t VALUES (1)");
      pair.holdBack();
      database.execute("INSERT INTO t VALUES (10)");
      pair.failOver();
      assertThat(database.queryLong(SUM)).isEqualTo(1);

      pair.replaceOldPrimary();
      try (Connection open = database.connect();
          Statement statement = open.createStatement()) {
        statement.execute("INSERT INTO t VALUES (100)");
        pair.switchOver();
        assertThatThrownBy(() -> statement.execute("INSERT INTO t VALUES (1000)"))
            .isInstanceOf(SQLException.class)
            .hasMessageContaining("read-only");
      }
      database.execute("INSERT INTO t VALUES (10000)");
      assertThat(database.queryLong(SUM)).isEqualTo(10_101);

      String now =
          kind == Database.POSTGRESQL
              ? "SELECT CAST(EXTRACT(EPOCH FROM now()) AS BIGINT)"
              : "SELECT UNIX_TIMESTAMP()";
      for (int days : new int[] {1, -1, 0}) {
        pair.primary().setClock(Duration.ofDays(days));
        long ahead = database.queryLong(now) - Instant.now().getEpochSecond();
        assertThat(Math.round(ahead / 86_400.0)).isEqualTo(days);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL", "POSTGRESQL"})
  void aSynchronousPrimaryAcknowledgesOnlyWhatItsReplicaHas(Database kind) {
    try (Replication pair = Replication.start(kind, Replication.Mode.SYNCHRONOUS)) {
      TestDatabase database = pair.database();
      database.execute("CREATE TABLE t (n INT PRIMARY KEY)");
      database.execute("INSERT INTO t VALUES (1)");
      pair.holdBack();
      var insert = CompletableFuture.runAsync(() -> database.execute("INSERT INTO t VALUES (10)"));
      String waiting =
          kind == Database.POSTGRESQL
              ? "SELECT COUNT(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
              : "SELECT COUNT(*) FROM information_schema.processlist WHERE state LIKE '%sync ACK%'";
      Await.until("the commit to wait", () -> pair.primary().system().queryLong(waiting) > 0);
      assertThat(insert).isNotDone();
      pair.failOver();
      assertThat(database.queryLong(SUM)).isEqualTo(1);
    }
  }
}
