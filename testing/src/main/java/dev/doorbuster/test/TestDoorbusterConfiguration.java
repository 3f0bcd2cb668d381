package dev.doorbuster.test;

import dev.doorbuster.Doorbuster;
import org.springframework.context.annotation.Bean;

/**
 * For {@code @Import} on a Spring test. It adds a {@link TestDoorbuster}, whose node takes the
 * place of the starter's node or client.
 */
public final class TestDoorbusterConfiguration {
  TestDoorbusterConfiguration() {}

  @Bean
  TestDoorbuster testDoorbuster() {
    return TestDoorbuster.start();
  }

  @Bean
  Doorbuster doorbuster(TestDoorbuster test) {
    return test.doorbuster();
  }
}
