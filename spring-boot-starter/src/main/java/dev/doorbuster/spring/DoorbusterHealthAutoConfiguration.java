package dev.doorbuster.spring;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterApi;
import dev.doorbuster.Status;
import dev.doorbuster.client.DoorbusterClient;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Reports the ledger, or its servers, to Actuator. Redis is a detail: sales go on without it. */
@AutoConfiguration(after = DoorbusterAutoConfiguration.class)
@ConditionalOnSingleCandidate(DoorbusterApi.class)
@ConditionalOnExpression(
    "${management.health.doorbuster.enabled:${management.health.defaults.enabled:true}}")
public final class DoorbusterHealthAutoConfiguration {
  DoorbusterHealthAutoConfiguration() {}

  private record Report(boolean up, Map<String, ?> details) {
    static Report of(DoorbusterApi doorbuster) {
      if (doorbuster instanceof DoorbusterClient client) {
        Map<String, Boolean> ready = client.readiness();
        return new Report(ready.containsValue(true), Map.of("ready", ready));
      }
      Status status = ((Doorbuster) doorbuster).status();
      return new Report(
          status.ledgerUp(),
          new TreeMap<>(
              Map.of(
                  "ledger", status.dialect(),
                  "redis", status.redis().name().toLowerCase(Locale.ROOT),
                  "waiting", status.waiting())));
    }

    String status() {
      return up ? "UP" : "DOWN";
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
  static class Boot3 {
    @Bean
    HealthIndicator doorbusterHealthIndicator(DoorbusterApi doorbuster) {
      return () -> {
        Report report = Report.of(doorbuster);
        return Health.status(report.status()).withDetails(report.details()).build();
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
  static class Boot4 {
    @Bean
    org.springframework.boot.health.contributor.HealthIndicator doorbusterHealthIndicator(
        DoorbusterApi doorbuster) {
      return () -> {
        Report report = Report.of(doorbuster);
        return org.springframework.boot.health.contributor.Health.status(report.status())
            .withDetails(report.details())
            .build();
      };
    }
  }
}
