package dev.doorbuster.node;

import static dev.doorbuster.Code.ALREADY_EXISTS;
import static dev.doorbuster.Code.BELOW_COMMITTED;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Tap;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The pool is the host's: the engine works with its settings, and leaves them as they were. */
@Tag("slow")
class BorrowedConnectionTest {
  @ParameterizedTest
  @EnumSource
  void connectionsGoBackAsTheyCame(Ledger ledger) {
    try (TestDatabase database = ledger.fresh()) {
      assertUntouched(database, database.dataSource(8));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPoolOfSerializableConnectionsWithoutAutoCommitServesAsWell(Ledger ledger) {
    try (TestDatabase database = ledger.fresh()) {
      HikariDataSource pool = database.dataSource(8);
      pool.setAutoCommit(false);
      pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
      assertUntouched(database, pool);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void aPoolOfOneConnectionIsEnough(Ledger ledger) {
    try (TestDatabase database = ledger.fresh()) {
      useEverything(database.dataSource(1));
    }
  }

  private static void assertUntouched(TestDatabase database, DataSource pool) {
    Map<Connection, List<Object>> borrowed = new ConcurrentHashMap<>();
    List<List<Object>> expected = Collections.synchronizedList(new ArrayList<>());
    List<List<Object>> returned = Collections.synchronizedList(new ArrayList<>());
    Tap tap =
        new Tap() {
          @Override
          public void borrowed(Connection connection) throws SQLException {
            borrowed.put(connection, state(database.kind(), connection));
          }

          @Override
          public synchronized void returning(Connection connection) throws SQLException {
            returned.add(state(database.kind(), connection));
            expected.add(borrowed.remove(connection));
          }
        };
    useEverything(tap.on(pool));
    assertThat(borrowed).as("connections still out").isEmpty();
    assertThat(returned).isNotEmpty().containsExactlyElementsOf(expected);
  }

  private static void useEverything(DataSource pool) {
    try (Doorbuster node = Doorbuster.builder().ledger(pool).build()) {
      node.create("sale", Settings.sale().build(), List.of(ItemSpec.of("phone", 50)));
      Sale sale = node.sale("sale");
      assertThat(Crowd.buyers("u", 200, "phone", sale).outcomes())
          .isEqualTo(Map.of("granted", 50, "sold_out", 150));
      fails(BELOW_COMMITTED, () -> sale.adjust(AdjustmentRequest.delta("phone", -1, "k")));
      fails(ALREADY_EXISTS, () -> node.create("sale", Settings.sale().build(), List.of()));
      assertThat(sale.claims(Query.all()).items()).hasSize(50);
      assertThat(feed(sale)).hasSize(51);
      assertThat(sale.audit().violations()).isEmpty();
      sale.end(Note.none());
      sale.delete();
    }
  }

  private static List<Object> state(Database kind, Connection connection) throws SQLException {
    List<Object> state =
        new ArrayList<>(
            List.of(
                connection.getAutoCommit(),
                connection.getTransactionIsolation(),
                connection.isReadOnly(),
                connection.getNetworkTimeout()));
    String settings =
        switch (kind) {
          case SQLITE -> "PRAGMA query_only";
          case POSTGRESQL ->
              "SELECT name, setting FROM pg_settings WHERE name LIKE '%timeout' OR name LIKE 'default_transaction%' OR name = 'synchronous_commit'";
          case MARIADB, MYSQL ->
              "SHOW SESSION VARIABLES WHERE Variable_name REGEXP 'timeout|isolation|sql_mode|_time$|time_zone'";
        };
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(settings)) {
      while (rows.next()) {
        state.add(rows.getString(1) + "=" + rows.getString(rows.getMetaData().getColumnCount()));
      }
    }
    if (!connection.getAutoCommit()) connection.rollback();
    return state;
  }
}
