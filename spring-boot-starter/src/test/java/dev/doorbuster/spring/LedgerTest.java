package dev.doorbuster.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionTemplate;

@Tag("slow")
class LedgerTest {
  private static final String SOLD = "SELECT sold FROM doorbuster_item";

  @Test
  void anApplicationSellsAndReportsItsHealth() throws Exception {
    try (RedisServer redis = RedisServer.start();
        FaultProxy network = FaultProxy.start();
        TestDatabase database = Database.MARIADB.fresh();
        ConfigurableApplicationContext app =
            Apps.whole()
                .properties(Apps.using(database.through(network)))
                .properties(
                    "spring.data.redis.url=" + redis.uri(),
                    "doorbuster.limits.login.rules[0].limit=1",
                    "doorbuster.limits.login.rules[0].window=1h")
                .run()) {
      Sale sale = oneUnit(app.getBean(Doorbuster.class));
      assertThat(sale.claim(ClaimRequest.of("a", "mug", "1"))).isInstanceOf(Granted.class);
      assertThat(sale.claim(ClaimRequest.of("b", "mug", "2"))).isInstanceOf(Refused.class);
      assertThat(database.queryLong(SOLD)).isEqualTo(1);
      assertThat(database.queryLong("SELECT COUNT(*) FROM doorbuster_policy")).isEqualTo(1);
      assertThat(app.getBean(MeterRegistry.class).getMeters())
          .anyMatch(meter -> meter.getId().getName().startsWith("doorbuster."));

      awaitHealth(app, 200, "\"ledger\":\"mariadb\",\"redis\":\"up\"");
      redis.kill();
      awaitHealth(app, 200, "\"redis\":\"down\"");
      network.refuse();
      network.cut();
      awaitHealth(app, 503, "\"status\":\"DOWN\"");
      network.heal();
      awaitHealth(app, 200, "\"status\":\"UP\"");
    }
  }

  private static void awaitHealth(ConfigurableApplicationContext app, int status, String text) {
    Await.until(
        status + " with " + text,
        () -> {
          var health = Apps.call(app, "GET", "/actuator/health/doorbuster");
          return health.statusCode() == status && health.body().contains(text);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "flyway, locations=classpath:flyway, flyway_schema_history",
    "liquibase, change-log=classpath:liquibase/changelog.sql, databasechangelog"
  })
  void theApplicationsOwnMigrationsRunUndisturbed(String tool, String setting, String history) {
    try (TestDatabase database = Database.POSTGRESQL.fresh()) {
      for (int start = 1; start <= 2; start++) {
        try (ConfigurableApplicationContext app =
            Apps.whole(NeedsDoorbusterFirst.class)
                .web(WebApplicationType.NONE)
                .properties(Apps.using(database))
                .properties("spring." + tool + ".enabled=true", "spring." + tool + "." + setting)
                .run()) {
          assertThat(app.getBean(Sale.class).get().items()).hasSize(1);
          assertThat(database.queryLong("SELECT COUNT(*) FROM shop_order")).isZero();
          assertThat(database.queryLong("SELECT COUNT(*) FROM " + history)).isEqualTo(1);
        }
      }
    }
  }

  /** An application's beans are made before Boot's, so this one pulls Doorbuster forward. */
  @Configuration(proxyBeanMethods = false)
  static class NeedsDoorbusterFirst {
    @Bean
    Sale sale(Doorbuster doorbuster) {
      return oneUnit(doorbuster);
    }
  }

  @Test
  void aClaimNeedsNoneOfTheCallersConnectionsAndOutlivesItsRollback() {
    try (TestDatabase database = Database.POSTGRESQL.fresh()) {
      HikariDataSource onlyOne = database.dataSource(1);
      Apps.bare()
          .withBean(DataSource.class, () -> new TransactionAwareDataSourceProxy(onlyOne))
          .run(
              app -> {
                ClaimResult result =
                    new TransactionTemplate(new DataSourceTransactionManager(onlyOne))
                        .execute(
                            transaction -> {
                              transaction.setRollbackOnly();
                              return oneUnit(app.getBean(Doorbuster.class))
                                  .claim(ClaimRequest.of("a", "mug", "1"));
                            });
                assertThat(result).isInstanceOf(Granted.class);
              });
      assertThat(database.queryLong(SOLD)).isEqualTo(1);
      assertThat(onlyOne.isClosed()).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({"enabled=true, 11", "threads=16, 23", "pool-size=8, 8"})
  void thePoolFitsTheEngineUnlessItsSizeIsGiven(String setting, int connections) {
    try (TestDatabase database = Database.SQLITE.fresh()) {
      Apps.bare()
          .withBean(
              DataSource.class, () -> new LazyConnectionDataSourceProxy(database.dataSource(1)))
          .withPropertyValues("doorbuster.ledger." + setting)
          .run(
              app -> {
                var pool = (HikariDataSource) app.getBean(LedgerConnections.class).dataSource();
                assertThat(pool.getMaximumPoolSize()).isEqualTo(connections);
              });
    }
  }

  @Test
  void aPropertyHasItRehearse() {
    try (TestDatabase database = Database.SQLITE.fresh()) {
      Apps.bare()
          .withBean(DataSource.class, () -> database.dataSource(1))
          .withPropertyValues("doorbuster.ledger.rehearse=true")
          .run(
              app ->
                  assertThatThrownBy(app.getBean(Doorbuster.class)::rehearse)
                      .hasMessageContaining("called before"));
    }
  }

  @Test
  void theFailoverSettingsAreKnownAndChecked() {
    try (TestDatabase database = Database.SQLITE.fresh()) {
      var runner = Apps.bare().withBean(DataSource.class, () -> database.dataSource(1));
      runner
          .withPropertyValues(
              "doorbuster.ledger.recovery=false", "doorbuster.ledger.failover-wait=600")
          .run(app -> assertThat(app).hasSingleBean(Doorbuster.class));
      runner
          .withPropertyValues("doorbuster.ledger.failover-wait=601")
          .run(
              app ->
                  assertThat(Apps.messages(app.getStartupFailure())).contains("0 to 10 minutes"));
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class Marked {
    @Bean
    @DoorbusterDataSource
    DataSource ledger(TestDatabase database) {
      return database.dataSource();
    }
  }

  @Test
  void amongSeveralDataSourcesOneMustBeMarked() {
    try (TestDatabase orders = Database.SQLITE.fresh();
        TestDatabase ledger = Database.SQLITE.fresh()) {
      var several =
          Apps.bare()
              .withBean("orders", DataSource.class, () -> orders.dataSource(1))
              .withBean("reports", DataSource.class, () -> orders.dataSource(1));
      several.run(
          app ->
              assertThat(Apps.messages(app.getStartupFailure())).contains("@DoorbusterDataSource"));
      several
          .withPropertyValues("doorbuster.ledger.enabled=false")
          .run(
              app ->
                  assertThat(app)
                      .doesNotHaveBean(Doorbuster.class)
                      .hasSingleBean(RateLimits.class));
      several
          .withBean(TestDatabase.class, () -> ledger)
          .withUserConfiguration(Marked.class)
          .run(
              app -> {
                oneUnit(app.getBean(Doorbuster.class));
                assertThat(ledger.queryLong("SELECT stock FROM doorbuster_item")).isEqualTo(1);
              });
      assertThat(orders.queryLong("SELECT COUNT(*) FROM sqlite_master")).isZero();
    }
  }

  private static Sale oneUnit(Doorbuster doorbuster) {
    doorbuster.create("sale", Settings.sale().build(), List.of(ItemSpec.of("mug", 1)));
    return doorbuster.sale("sale");
  }
}
