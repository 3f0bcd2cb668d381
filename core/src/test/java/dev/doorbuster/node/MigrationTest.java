package dev.doorbuster.node;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.Campaign;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LedgerStatus;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Formats;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Tap;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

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
      Formats.runScript(rig.database(), Doorbuster.schema(dialect));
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

  /**
   * Each start takes over what the one before left, and dies later. MariaDB commits each step by
   * itself, so it is stopped at every one.
   */
  @ParameterizedTest
  @CsvSource({
    "SQLITE, 0, 3",
    "SQLITE, 1, 3",
    "MARIADB, 0, 3",
    "MARIADB, 1, 1",
    "MYSQL, 1, 3",
    "POSTGRESQL, 0, 9",
    "POSTGRESQL, 1, 9"
  })
  void aMigrationThatBrokeOffAtAnyStatementIsFinished(Ledger ledger, int format, int stride) {
    try (Rig rig = new Rig(ledger.fresh())) {
      TestDatabase database = rig.database();
      if (format == 1) {
        Formats.fillFormatOne(database);
      }
      int crashes = 0;
      while (!startsWithin(crashes * stride, database)) {
        assertThat(++crashes).isLessThan(500);
      }
      assertThat(crashes).isGreaterThan(5);
      assertThat(Formats.shapeOf(database)).isEqualTo(Formats.newShape(ledger));

      if (format == 1) {
        assertTheStoredSaleGoesOn(rig.node(0));
      }
      granted(rig.sale("new", Settings.sale(), 1).claim(ClaimRequest.of("ann", "phone", "k")));
    }
  }

  /**
   * Starts a node whose connections fail from that statement on, unless it has migrated by then.
   */
  private static boolean startsWithin(int statements, TestDatabase database) {
    AtomicInteger left = new AtomicInteger(statements);
    AtomicBoolean migrated = new AtomicBoolean();
    Tap crash =
        new Tap() {
          @Override
          public void running(String sql) throws SQLException {
            if (!migrated.get() && left.getAndDecrement() <= 0) {
              throw new SQLException("the node died");
            }
            migrated.compareAndSet(false, sql.equals("COMMIT"));
          }
        };
    try (HikariDataSource pool = database.dataSource(4)) {
      Doorbuster.builder().ledger(crash.on(pool)).build().close();
      return true;
    } catch (DoorbusterException e) {
      assertThat(e).hasMessageContaining("the node died");
      return false;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SQLITE, sqlite, 1",
    "MARIADB, mariadb, 2",
    "MYSQL, mysql, 2",
    "POSTGRESQL, postgresql, 2"
  })
  void thePrintedSchemaUpgradesFormatOne(Ledger ledger, String dialect, int runs) {
    try (Rig rig = new Rig(ledger.fresh())) {
      Formats.fillFormatOne(rig.database());
      for (int run = 0; run < runs; run++) {
        Formats.runScript(rig.database(), Doorbuster.schema(dialect));
      }
      assertThat(Formats.shapeOf(rig.database())).isEqualTo(Formats.newShape(ledger));
      assertTheStoredSaleGoesOn(rig.node(0));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB"})
  void anOlderNodeThatIsAliveStopsTheUpgrade(Ledger ledger) {
    try (Rig rig = new Rig(ledger.fresh())) {
      TestDatabase database = rig.database();
      Formats.fillFormatOne(database);
      Formats.upgradeToTwo(database);
      database.execute("INSERT INTO doorbuster_roll (campaign_no, state) VALUES (0, '{}')");
      AtomicInteger beat = new AtomicInteger();
      Tap signing =
          new Tap() {
            @Override
            public void running(String sql) {
              if (sql.equals("SELECT state FROM doorbuster_roll")) {
                database.execute(
                    "UPDATE doorbuster_roll SET state = '{\"nodes\":[[\"dead\",0,7],[\"a11e\",0,%d]]}'"
                        .formatted(beat.incrementAndGet()));
              }
            }
          };

      assertThat(
              fails(INVALID, () -> rig.builder().ledger(signing.on(database.dataSource())).build()))
          .hasMessageContaining("the node a11e of an older release is running");
      assertThat(database.queryLong("SELECT schema_version FROM doorbuster_meta")).isEqualTo(2);

      database.execute("UPDATE doorbuster_roll SET state = '{}'");
      database.execute("UPDATE doorbuster_campaign SET recovery = 1 WHERE id = 'wheel'");
      assertThat(fails(INVALID, () -> rig.builder().build()))
          .hasMessageContainingAll("wheel", "being put back");

      database.execute("UPDATE doorbuster_campaign SET recovery = 0");
      assertTheStoredSaleGoesOn(rig.node(0));
    }
  }

  private static void assertTheStoredSaleGoesOn(Doorbuster node) {
    assertThat(node.campaigns(Query.all()).items())
        .extracting(Campaign::id)
        .containsExactly("sale", "wheel");
    granted(node.sale("sale").claim(ClaimRequest.of("eve", "phone", "k")));
    assertThat(node.sale("sale").audit().violations()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "MARIADB,    --innodb-flush-log-at-trx-commit=2, innodb_flush_log_at_trx_commit is 2",
    "MARIADB,    --log-bin=binlog,                   sync_binlog is 0",
    "POSTGRESQL, --fsync=off,                        fsync is off"
  })
  void aServerThatDoesNotFlushOnCommitStopsTheStart(Database kind, String flag, String setting) {
    try (DatabaseServer careless = DatabaseServer.start(kind, flag);
        Rig rig = new Rig(careless.fresh())) {
      assertThatThrownBy(() -> rig.node(0)).hasMessageContaining(setting);

      Doorbuster allowed = rig.start(rig.builder().allowLossyDatabase(true));
      careless.restart();
      Await.eventually(
          () ->
              assertThat(allowed.status().incidents())
                  .extracting(LedgerStatus.Incident::cause)
                  .containsExactly(LedgerStatus.Cause.MOVED));
    }
  }

  /** A column's default notes the setting that each claim is written under. */
  @ParameterizedTest
  @CsvSource({"off, on", "local, on", "remote_apply, remote_apply"})
  void postgresqlCommitsAtLeastSynchronously(String given, String used) {
    try (Rig rig = new Rig(Ledger.POSTGRESQL.fresh())) {
      TestDatabase database = rig.database();
      database.execute("ALTER DATABASE " + database.name() + " SET synchronous_commit = " + given);
      Sale sale = rig.sale("s", Settings.sale(), 1);
      database.execute(
          "ALTER TABLE doorbuster_claim ADD level TEXT DEFAULT current_setting('synchronous_commit')");
      granted(sale.claim(ClaimRequest.of("ann", "phone", "k")));
      assertThat(
              database.queryLong(
                  "SELECT COUNT(*) FROM doorbuster_claim WHERE level = '" + used + "'"))
          .isOne();
    }
  }

  @Test
  void sqliteFlushesWhateverThePoolSays() {
    try (Rig rig = new Rig(Ledger.SQLITE.fresh())) {
      HikariDataSource pool = rig.database().dataSource(4);
      pool.addDataSourceProperty("synchronous", "OFF");
      try (var database = dev.doorbuster.internal.sql.Database.open(pool, Ticker.SYSTEM)) {
        assertThat(database.<Long>write(session -> session.number("PRAGMA synchronous")))
            .isEqualTo(2);
        assertThat(database.<Long>read(session -> session.number("PRAGMA synchronous"))).isZero();
      }
    }
  }
}
