package dev.doorbuster.node;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.druid.pool.DruidDataSource;
import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Formats;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Logs;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Tap;
import dev.doorbuster.rig.Tour;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.PgBouncer;
import dev.doorbuster.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Pools, proxies and settings that shops have: each works, or stops the start by its name. */
@Tag("slow")
class ShopSetupsTest {
  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL"})
  void druidWithItsWallFilter(Ledger ledger) throws SQLException {
    try (TestDatabase database = ledger.fresh();
        DruidDataSource pool = new DruidDataSource()) {
      pool.setUrl(database.url());
      pool.setUsername(database.user());
      pool.setPassword(database.password());
      pool.setMaxActive(11);
      pool.setValidationQuery("SELECT 1");
      pool.setFilters("stat,wall");
      if (ledger == Ledger.POSTGRESQL) {
        assertThat(fails(INVALID, () -> Doorbuster.builder().ledger(pool).build()))
            .hasMessageContainingAll("druid", "doorbuster schema --dialect postgresql");
        Formats.runScript(database, Doorbuster.schema("postgresql"));
      }
      Tour.take(pool, database);
    }
  }

  @Test
  void aPostgresPoolThatTestsEachConnectionWithoutAutoCommit() {
    try (TestDatabase database = Ledger.POSTGRESQL.fresh();
        DruidDataSource pool = new DruidDataSource()) {
      pool.setUrl(database.url());
      pool.setUsername(database.user());
      pool.setPassword(database.password());
      pool.setDefaultAutoCommit(false);
      pool.setTestOnBorrow(true);
      pool.setValidationQuery("SELECT 1");
      Tour.take(pool, database);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MYSQL_BY_MARIADB_DRIVER", "MARIADB", "POSTGRESQL"})
  void anAuditSeesOneMomentThroughAPoolThatReadsWhatIsCommitted(Ledger ledger) {
    try (Rig rig = new Rig(ledger.fresh())) {
      Sale sale = rig.sale("sale", Settings.sale(), 100);
      AtomicInteger users = new AtomicInteger();
      Tap sellsMeanwhile =
          new Tap() {
            @Override
            public void running(String sql) {
              if (sql.contains("COUNT(*)") && sql.contains("doorbuster_claim")) {
                granted(sale.claim(ClaimRequest.of("u" + users.incrementAndGet(), "phone", "k")));
              }
            }
          };
      HikariDataSource pool = rig.database().dataSource(8);
      pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
      Doorbuster auditor = rig.start(rig.builder().ledger(sellsMeanwhile.on(pool)));
      assertThat(auditor.sale("sale").audit().violations()).isEmpty();
      assertThat(users).hasPositiveValue();
    }
  }

  @Test
  void pgBouncerInTransactionMode() {
    try (Logs logs = new Logs();
        TestDatabase database = Ledger.POSTGRESQL.fresh();
        PgBouncer bouncer = PgBouncer.before(database)) {
      Tour.take(bouncer.database().dataSource(), database);
      assertThat(logs.containing("prepared statement")).isEmpty();
    }
  }

  @Test
  void postgresqlsDriverMaySetASavepointBeforeEveryStatement() {
    try (TestDatabase database = Database.POSTGRESQL.fresh()) {
      HikariDataSource pool = database.dataSource(8);
      pool.addDataSourceProperty("autosave", "always");
      Tour.take(pool, database);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void safeUpdatesWorkAndABinaryLogOfStatementsStopsTheStart(Database kind) {
    try (DatabaseServer server =
            DatabaseServer.start(
                kind,
                "--log-bin=binlog",
                "--server-id=1",
                "--sync-binlog=1",
                "--binlog-format=STATEMENT");
        TestDatabase database = server.fresh()) {
      assertThat(fails(INVALID, () -> Doorbuster.builder().ledger(database.dataSource()).build()))
          .hasMessageContainingAll("binlog_format", "ROW");

      server.system().execute("SET GLOBAL binlog_format = 'MIXED'");
      server.system().execute("SET GLOBAL sql_safe_updates = ON");
      server.system().execute("SET GLOBAL max_allowed_packet = 1048576");
      Tour.take(database.dataSource(8), database);
      try (Doorbuster node = Doorbuster.builder().ledger(database.dataSource(8)).build()) {
        Settings settings = Settings.sale().build();
        node.create("long", settings, List.of(ItemSpec.of("phone", 10_000)));
        Sale sale = node.sale("long");
        String wide = "k".repeat(120);
        var claims =
            IntStream.range(0, 4000)
                .mapToObj(i -> ClaimRequest.of(wide + i, "phone", wide).withReference(wide))
                .map(request -> sale.claimAsync(request).toCompletableFuture())
                .toList();
        assertThat(claims).map(CompletableFuture::join).hasOnlyElementsOfType(Granted.class);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"MARIADB, mariadb", "MYSQL, mysql", "POSTGRESQL, postgresql"})
  void aUserWhoMayNotMakeTablesIsPointedToTheSchemaCommand(Ledger ledger, String dialect) {
    try (TestDatabase database = ledger.fresh()) {
      boolean postgres = ledger == Ledger.POSTGRESQL;
      String account = postgres ? "clerk" : "clerk@'127.0.0.1'";
      String tables = postgres ? "ALL TABLES IN SCHEMA public" : database.name() + ".*";
      String grant = "GRANT SELECT, INSERT, UPDATE, DELETE ON " + tables + " TO " + account;
      database.execute(
          "CREATE USER %s %s '%s'"
              .formatted(account, postgres ? "PASSWORD" : "IDENTIFIED BY", database.password()));
      database.execute(grant);
      Doorbuster.Builder node = Doorbuster.builder().ledger(database.as("clerk").dataSource());
      String advice = "doorbuster schema --dialect " + dialect;

      assertThat(fails(INVALID, node::build)).hasMessageContaining(advice);
      Formats.makeFormatOne(database);
      database.execute(grant);
      assertThat(fails(INVALID, node::build)).hasMessageContaining(advice);

      Formats.runScript(database, Doorbuster.schema(dialect));
      database.execute(grant);
      Tour.take(database.as("clerk").dataSource(), database);
    }
  }
}
