package dev.doorbuster.node;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Logs;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Tap;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a node does to the database, and asks of it, when it starts. */
@Tag("slow")
class MigrationTest {
  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "MYSQL", "POSTGRESQL"})
  void nodesStartedAtOnceMakeOneLedger(Ledger ledger) {
    try (Rig rig = new Rig(ledger.fresh())) {
      Crowd starts = Crowd.ofThreads(5, i -> rig.start(rig.builder()));
      assertThat(starts.answers()).hasOnlyElementsOfType(Doorbuster.class);
      assertThat(rig.database().queryLong("SELECT COUNT(*) FROM doorbuster_meta")).isEqualTo(1);
      assertThat(rig.database().queryLong("SELECT format1_nodes FROM doorbuster_meta")).isZero();
      rig.sale("sale", Settings.sale(), 4);
      Sale[] nodes =
          starts.answers().stream()
              .map(node -> ((Doorbuster) node).sale("sale"))
              .toArray(Sale[]::new);
      assertThat(Crowd.buyers("u", 5, "phone", nodes).outcomes())
          .isEqualTo(Map.of("granted", 4, "sold_out", 1));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void aNewerSchemaIsRefusedAndLeftAlone(Ledger ledger) {
    try (Rig rig = new Rig(ledger.fresh())) {
      rig.builder().build().close();
      rig.database().execute("UPDATE doorbuster_meta SET schema_version = 999");
      assertThat(fails(INVALID, () -> rig.builder().build()))
          .hasMessageContainingAll("999", "newer");
      assertThat(rig.database().queryLong("SELECT schema_version FROM doorbuster_meta"))
          .isEqualTo(999);
    }
  }

  @ParameterizedTest
  @CsvSource({"SQLITE, sqlite", "MARIADB, mariadb", "MYSQL, mysql", "POSTGRESQL, postgresql"})
  void thePrintedSchemaIsAllThatANodeNeeds(Ledger ledger, String dialect) {
    try (Rig rig = new Rig(ledger.fresh())) {
      statementsOf(Doorbuster.schema(dialect)).forEach(rig.database()::execute);
      List<String> statements = new CopyOnWriteArrayList<>();
      Doorbuster node =
          rig.start(
              rig.builder().ledger(Tap.recording(statements).on(rig.database().dataSource())));
      node.create("sale", Settings.sale().build(), List.of(ItemSpec.of("phone", 1)));
      granted(node.sale("sale").claim(ClaimRequest.of("ann", "phone", "k")));
      assertThat(node.status().dialect()).isEqualTo(dialect);
      assertThat(statements)
          .isNotEmpty()
          .noneMatch(sql -> sql.contains("CREATE ") || sql.contains("ALTER "));
    }
  }

  @Test
  void anUnknownDialectIsNamed() {
    assertThat(fails(INVALID, () -> Doorbuster.schema("oracle")))
        .hasMessageContainingAll("oracle", "postgresql");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aMigrationThatBrokeOffIsFinished(int statementsLeft) {
    try (Rig rig = new Rig(Ledger.MARIADB.fresh())) {
      List<String> statements = statementsOf(Doorbuster.schema("mariadb"));
      statements.subList(0, statements.size() - statementsLeft).forEach(rig.database()::execute);
      granted(rig.sale("sale", Settings.sale(), 1).claim(ClaimRequest.of("ann", "phone", "k")));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "MARIADB,    --innodb-flush-log-at-trx-commit=2, innodb_flush_log_at_trx_commit",
    "POSTGRESQL, --synchronous_commit=off,           synchronous_commit"
  })
  void aServerThatDoesNotFlushOnCommitGetsAWarning(Database kind, String flag, String setting) {
    assertThat(warningsAtStart(kind.fresh())).isEmpty();
    try (DatabaseServer careless = DatabaseServer.start(kind, flag)) {
      assertThat(warningsAtStart(careless.fresh()))
          .singleElement()
          .asString()
          .contains("flush", setting);
    }
  }

  @Test
  void sqliteThatDoesNotFlushOnCommitGetsAWarning() {
    assertThat(warningsAtStart(Ledger.SQLITE.fresh())).isEmpty();
    try (Logs logs = new Logs();
        TestDatabase database = Ledger.SQLITE.fresh()) {
      HikariDataSource pool = database.dataSource(4);
      pool.addDataSourceProperty("synchronous", "OFF");
      Doorbuster.builder().ledger(pool).build().close();
      assertThat(logs.containing("WARN The database"))
          .singleElement()
          .asString()
          .contains("flush", "synchronous");
    }
  }

  private static List<String> warningsAtStart(TestDatabase database) {
    try (Logs logs = new Logs();
        Rig rig = new Rig(database)) {
      rig.node(0);
      return logs.containing("WARN The database");
    }
  }

  private static List<String> statementsOf(String script) {
    return Stream.of(script.split(";\\s*\n")).filter(sql -> !sql.isBlank()).toList();
  }
}
