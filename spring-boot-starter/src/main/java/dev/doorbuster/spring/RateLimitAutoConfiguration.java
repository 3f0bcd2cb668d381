package dev.doorbuster.spring;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.client.DoorbusterClient;
import dev.doorbuster.limit.Policies;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.spring.PathLimits.Stage;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Optional;
import org.springframework.aop.Advisor;
import org.springframework.aop.config.AopConfigUtils;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aop.support.Pointcuts;
import org.springframework.aop.support.annotation.AnnotationMatchingPointcut;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.context.annotation.Role;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/** Makes the rate limits, of a node, of servers or alone, and enforces {@link RateLimited}. */
@AutoConfiguration(after = DoorbusterAutoConfiguration.class)
@EnableConfigurationProperties(DoorbusterProperties.class)
@Import(RateLimitAutoConfiguration.Proxies.class)
public final class RateLimitAutoConfiguration {
  // Inside Spring Security's checks, so that a caller it rejects spends nobody's allowance, and
  // outside transactions, so that a refused call takes no connection.
  private static final int ADVICE_ORDER = 10_000;

  RateLimitAutoConfiguration() {}

  @Bean
  @ConditionalOnBean(DoorbusterClient.class)
  @ConditionalOnMissingBean
  Policies doorbusterRemoteLimits(DoorbusterClient client, DoorbusterProperties properties) {
    Policies limits = client.limits();
    for (Policy policy : properties.policies()) {
      try {
        // An app's key can read a policy, but not set one.
        if (!limits.get(policy.id()).equals(Optional.of(policy))) {
          limits.put(policy);
        }
      } catch (DoorbusterException e) {
        throw new DoorbusterException(
            e.code(),
            "doorbuster.limits."
                + policy.id()
                + " cannot be set on the servers: "
                + e.getMessage());
      }
    }
    return limits;
  }

  @Bean
  @ConditionalOnMissingBean({Policies.class, DoorbusterClient.class})
  RateLimits doorbusterRateLimits(
      ObjectProvider<Doorbuster> doorbuster,
      DoorbusterProperties properties,
      Environment environment,
      ObjectProvider<MeterRegistry> meters) {
    List<Policy> policies = properties.policies();
    Doorbuster node = doorbuster.getIfUnique();
    RateLimits limits = node == null ? standalone(properties, environment, meters) : node.limits();
    policies.forEach(limits::configure);
    return limits;
  }

  private static RateLimits standalone(
      DoorbusterProperties properties,
      Environment environment,
      ObjectProvider<MeterRegistry> meters) {
    RateLimits.Builder builder = RateLimits.builder().namespace(properties.namespace());
    String redis = RedisUri.of(properties.redis(), environment);
    if (redis != null) {
      builder.redis(redis);
    }
    meters.ifUnique(builder::meterRegistry);
    return builder.build();
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static Advisor doorbusterRateLimitAdvisor(BeanFactory beans) {
    DefaultPointcutAdvisor advisor =
        new DefaultPointcutAdvisor(
            Pointcuts.union(
                new AnnotationMatchingPointcut(null, RateLimited.class, true),
                new AnnotationMatchingPointcut(null, RateLimited.List.class, true)),
            new RateLimitInterceptor(beans));
    advisor.setOrder(ADVICE_ORDER);
    return advisor;
  }

  @Bean
  static ConfigurationPropertiesBindHandlerAdvisor doorbusterBindAdvisor() {
    return RedisUri::allowingServersVariable;
  }

  @Bean
  static RateLimitedChecker doorbusterRateLimitedChecker(BeanFactory beans) {
    return new RateLimitedChecker(beans);
  }

  /** Even under {@code spring.aop.auto=false}, a limit must not be silently dropped. */
  static class Proxies implements ImportBeanDefinitionRegistrar {
    @Override
    public void registerBeanDefinitions(
        AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
      AopConfigUtils.registerAutoProxyCreatorIfNecessary(registry);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication
  @ConditionalOnClass(name = "org.springframework.http.ProblemDetail")
  static class Web {
    @Bean
    RateLimitAnswers doorbusterRateLimitAnswers() {
      return new RateLimitAnswers();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  static class ServletPaths {
    @Bean
    ServletPathFilter doorbusterPathsBeforeSecurity(
        DoorbusterProperties properties, Policies policies) {
      return new ServletPathFilter(
          new PathLimits(properties.paths(), Stage.BEFORE_SECURITY, policies));
    }

    @Bean
    ServletPathFilter doorbusterPathsAfterSecurity(
        DoorbusterProperties properties, Policies policies) {
      return new ServletPathFilter(
          new PathLimits(properties.paths(), Stage.AFTER_SECURITY, policies));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
  static class ReactivePaths {
    @Bean
    ReactivePathFilter doorbusterPathsBeforeSecurity(
        DoorbusterProperties properties, Policies policies) {
      return new ReactivePathFilter(
          new PathLimits(properties.paths(), Stage.BEFORE_SECURITY, policies));
    }

    @Bean
    ReactivePathFilter doorbusterPathsAfterSecurity(
        DoorbusterProperties properties, Policies policies) {
      return new ReactivePathFilter(
          new PathLimits(properties.paths(), Stage.AFTER_SECURITY, policies));
    }
  }
}
