package dev.doorbuster.spring;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterApi;
import dev.doorbuster.DoorbusterException;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Makes a {@link Doorbuster} from the application's data source and Redis properties. */
@AutoConfiguration(
    afterName = {
      "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration",
      "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration"
    })
@ConditionalOnBean(DataSource.class)
@ConditionalOnMissingBean(DoorbusterApi.class)
@ConditionalOnProperty(name = "doorbuster.ledger.enabled", matchIfMissing = true)
@EnableConfigurationProperties(DoorbusterProperties.class)
public final class DoorbusterAutoConfiguration {
  DoorbusterAutoConfiguration() {}

  @Bean
  LedgerConnections doorbusterConnections(
      @DoorbusterDataSource ObjectProvider<DataSource> marked,
      ObjectProvider<DataSource> all,
      DoorbusterProperties properties) {
    DataSource dedicated = marked.getIfAvailable();
    if (dedicated != null) {
      return LedgerConnections.from(dedicated, 0);
    }
    DataSource primary = all.getIfUnique();
    if (primary == null) {
      throw DoorbusterException.invalid(
          "ledger",
          "could be in any of several DataSource beans: mark one @DoorbusterDataSource or @Primary,"
              + " or set doorbuster.ledger.enabled=false");
    }
    return LedgerConnections.from(primary, properties.ledger().connections());
  }

  // After the application's migrations: Flyway refuses a schema that has tables and no history.
  @Bean
  @DependsOnDatabaseInitialization
  Doorbuster doorbuster(
      LedgerConnections connections,
      DoorbusterProperties properties,
      Environment environment,
      ObjectProvider<MeterRegistry> meters) {
    Doorbuster.Builder builder =
        Doorbuster.builder()
            .ledger(connections.dataSource())
            .redis(RedisUri.of(properties.redis(), environment))
            .ledgerThreads(properties.ledger().threads())
            .queueMax(properties.ledger().queueMax())
            .recovery(properties.ledger().recovery())
            .allowLossyDatabase(properties.ledger().allowLossyDatabase());
    Optional.ofNullable(properties.ledger().failoverWait()).ifPresent(builder::failoverWait);
    meters.ifUnique(builder::meterRegistry);
    Doorbuster doorbuster = builder.build();
    if (properties.ledger().rehearse()) {
      try {
        doorbuster.rehearse();
      } catch (RuntimeException e) {
        doorbuster.close();
        throw e;
      }
    }
    return doorbuster;
  }
}
