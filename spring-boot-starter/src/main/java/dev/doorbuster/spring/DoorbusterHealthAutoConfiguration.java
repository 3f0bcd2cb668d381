package dev.doorbuster.spring;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.Status;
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

/** Reports the ledger to Actuator. Redis is only a detail, since sales go on without it. */
@AutoConfiguration(after = DoorbusterAutoConfiguration.class)
@ConditionalOnSingleCandidate(Doorbuster.class)
@ConditionalOnExpression(
    "${management.health.doorbuster.enabled:${management.health.defaults.enabled:true}}")
public final class DoorbusterHealthAutoConfiguration {
  DoorbusterHealthAutoConfiguration() {}

  private static String health(Status status) {
    return status.ledgerUp() ? "UP" : "DOWN";
  }

  private static Map<String, Object> details(Status status) {
    return new TreeMap<>(
        Map.of(
            "ledger", status.dialect(),
            "redis", status.redis().name().toLowerCase(Locale.ROOT),
            "waiting", status.waiting()));
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
  static class Boot3 {
    @Bean
    HealthIndicator doorbusterHealthIndicator(Doorbuster doorbuster) {
      return () -> {
        Status status = doorbuster.status();
        return Health.status(health(status)).withDetails(details(status)).build();
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
  static class Boot4 {
    @Bean
    org.springframework.boot.health.contributor.HealthIndicator doorbusterHealthIndicator(
        Doorbuster doorbuster) {
      return () -> {
        Status status = doorbuster.status();
        return org.springframework.boot.health.contributor.Health.status(health(status))
            .withDetails(details(status))
            .build();
      };
    }
  }
}
