package dev.doorbuster.spring;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.DoorbusterApi;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.client.DoorbusterClient;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Makes a {@link DoorbusterClient}, in place of a node, from {@code doorbuster.url} and its key.
 */
@AutoConfiguration(before = DoorbusterAutoConfiguration.class)
@Conditional(DoorbusterClientAutoConfiguration.ServersAreMeant.class)
@ConditionalOnMissingBean(DoorbusterApi.class)
@EnableConfigurationProperties(DoorbusterProperties.class)
public final class DoorbusterClientAutoConfiguration {
  DoorbusterClientAutoConfiguration() {}

  @Bean
  DoorbusterClient doorbuster(DoorbusterProperties properties) {
    try {
      return DoorbusterClient.builder()
          .urls(properties.url())
          .key(requireNonNullElse(properties.key(), ""))
          .deadline(properties.deadline())
          .attemptTimeout(properties.attemptTimeout())
          .build();
    } catch (DoorbusterException e) {
      throw new DoorbusterException(e.code(), "doorbuster." + e.getMessage());
    }
  }

  /** Either is enough: with the other forgotten, a second ledger would sell the stock again. */
  static final class ServersAreMeant implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return Stream.of("doorbuster.url", "doorbuster.url[0]", "doorbuster.key")
          .anyMatch(context.getEnvironment()::containsProperty);
    }
  }
}
