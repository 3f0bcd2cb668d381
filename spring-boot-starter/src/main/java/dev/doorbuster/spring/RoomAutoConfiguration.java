package dev.doorbuster.spring;

import dev.doorbuster.Doorbuster;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Guards the paths under {@code doorbuster.rooms}. */
@AutoConfiguration(after = DoorbusterAutoConfiguration.class)
@EnableConfigurationProperties(DoorbusterProperties.class)
public final class RoomAutoConfiguration {
  RoomAutoConfiguration() {}

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  static class Servlet {
    @Bean
    ServletRoomFilter doorbusterRooms(
        DoorbusterProperties properties, ObjectProvider<Doorbuster> doorbuster) {
      return new ServletRoomFilter(new RoomGuards(properties.rooms(), doorbuster::getIfUnique));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
  static class Reactive {
    @Bean
    ReactiveRoomFilter doorbusterRooms(
        DoorbusterProperties properties, ObjectProvider<Doorbuster> doorbuster) {
      return new ReactiveRoomFilter(new RoomGuards(properties.rooms(), doorbuster::getIfUnique));
    }
  }
}
