package dev.doorbuster.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class DatabaseServerTest {
  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL", "POSTGRESQL"})
  void aCommitWhoseReplyIsLostSurvivesAKillAndALostCommitDoesNot(Database kind) throws Exception {
    try (DatabaseServer server = DatabaseServer.start(kind);
        TestDatabase database = server.fresh();
        FaultProxy proxy = FaultProxy.start()) {
      database.execute("CREATE TABLE t (n INT)");
      TestDatabase proxied = database.through(proxy);

      var replyDropped = proxy.dropNextCommitReply("(100)");
      insertFailsAtCommit(proxied, 100);
      assertThat(replyDropped).isDone();
      var unused = proxy.dropNextCommit("(1000)");
      insertFailsAtCommit(kind == Database.MYSQL ? proxied.withMariaDbDriver() : proxied, 1000);

      try (Connection open = database.connect()) {
        server.freeze();
        assertThat(open.isValid(1)).isFalse();
      }
      server.restart();
      assertThat(database.queryLong("SELECT SUM(n) FROM t")).isEqualTo(100);
    }
  }

  private static void insertFailsAtCommit(TestDatabase database, int n) throws SQLException {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      // Often enough for PostgreSQL's driver to send COMMIT by a prepared name.
      for (int i = 0; i < 8; i++) {
        statement.execute("INSERT INTO t VALUES (0)");
        connection.commit();
      }
      statement.execute("INSERT INTO t VALUES (" + n + ")");
      assertThatThrownBy(connection::commit).isInstanceOf(SQLException.class);
    }
  }
}
