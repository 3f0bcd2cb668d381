package dev.doorbuster.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.limit.WhenRedisDown;
import dev.doorbuster.testkit.ManualPage;
import dev.doorbuster.testkit.RedisServer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

class PropertiesTest {
  @Test
  void theseTestsRunOnTheBootThatTheBuildNames() {
    assertThat(SpringBootVersion.getVersion()).isEqualTo(System.getProperty("boot.version"));
  }

  @Test
  void aPolicyIsBoundWholeAndNeedsNoDataSource() {
    Apps.bare()
        .withPropertyValues(
            "doorbuster.limits.login.when-redis-down=deny",
            "doorbuster.limits.login.shadow=true",
            "doorbuster.limits.login.rules[0].limit=5",
            "doorbuster.limits.login.rules[0].window=60",
            "doorbuster.limits.login.rules[1].name=hour",
            "doorbuster.limits.login.rules[1].algorithm=token_bucket",
            "doorbuster.limits.login.rules[1].limit=100",
            "doorbuster.limits.login.rules[1].window=1h",
            "doorbuster.limits.login.rules[1].burst=20")
        .run(
            app -> {
              Rule hour = Rule.of(Algorithm.TOKEN_BUCKET, 100, Duration.ofHours(1));
              assertThat(app).doesNotHaveBean(Doorbuster.class);
              assertThat(app.getBean(RateLimits.class).list())
                  .containsExactly(
                      Policy.builder("login")
                          .rule(Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofMinutes(1)))
                          .rule(hour.withBurst(20).named("hour"))
                          .whenRedisDown(WhenRedisDown.DENY)
                          .shadow(true)
                          .build());
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          doorbuster.limits.a.rules[0].limit=5 | doorbuster.limits.a: window is missing
          doorbuster.limits.a.rules[0].window=1s | doorbuster.limits.a: limit is missing
          doorbuster.limits.a.shadow=true | doorbuster.limits.a: rules has 0 rules
          doorbuster.limits.a.rules[0].algorithm=leaky | doorbuster.limits.a.rules[0].algorithm
          doorbuster.ledger.treads=2 | doorbuster.ledger.treads
          doorbuster.redis.uri=localhost | must look like redis://
          """)
  void aBadSettingStopsTheStartAndIsNamed(String property, String message) {
    Apps.bare()
        .withPropertyValues(property)
        .run(app -> assertThat(Apps.messages(app.getStartupFailure())).contains(message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timeout=1s |
          host=cache | redis://cache
          port=7000 | redis://localhost:7000
          host=::1;port=7000 | redis://[::1]:7000
          host=cache;database=3;ssl.enabled=true | rediss://cache/3
          host=cache;password=p@ss/#+ w | redis://:p%40ss%2F%23%2B%20w@cache
          host=cache;username=shop;password=pw | redis://shop:pw@cache
          host=other;password=other;url=rediss://u:p@cache:1/2 | rediss://u:p@cache:1/2
          url=redis://cache;ssl.enabled=true | rediss://cache
          cluster.nodes=a:1, b:2;password=pw;database=0 | redis-cluster://:pw@a:1,b:2
          cluster.nodes[0]=a:1;cluster.nodes[1]=b:2 | redis-cluster://a:1,b:2
          sentinel.nodes=a:1;sentinel.master=m;database=2 | redis-sentinel://a:1/2#m
          sentinel.nodes=a;sentinel.master=m;sentinel.password=& | redis-sentinel://a?sentinelPassword=%26#m
          """)
  void springsRedisPropertiesBecomeOneUri(String properties, String uri) {
    assertThat(uriOf(properties)).isEqualTo(uri);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          url=http://:secret@cache | spring.data.redis.url must look like
          sentinel.nodes=a:1;password=secret | spring.data.redis.sentinel.master is missing
          host=cache;ssl.bundle=redis | set doorbuster.redis.uri
          masterreplica.nodes=a:1 | set doorbuster.redis.uri
          """)
  void whatCannotBeFollowedIsRefusedWithoutThePassword(String properties, String message) {
    assertThatThrownBy(() -> uriOf(properties))
        .hasMessageContaining(message)
        .hasMessageNotContaining("secret");
  }

  @Test
  void doorbustersOwnRedisSettingsWin() {
    assertThat(uriOf("host=cache", "doorbuster.redis.uri=redis://own")).isEqualTo("redis://own");
    assertThat(uriOf("host=cache", "doorbuster.redis.enabled=false")).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "spring.data.redis.host=other.invalid, true",
    "doorbuster.redis.enabled=true, true",
    "doorbuster.redis.enabled=false, false"
  })
  void theServersEnvironmentGivesTheSameRedis(String property, boolean used) {
    String redis = RedisServer.shared().uri();
    Map<String, Object> variables = new HashMap<>(Map.of("DOORBUSTER_REDIS", redis));
    Pattern.compile("--([a-z][a-z-]+)")
        .matcher(ManualPage.read("docs/command-line.md").section("Flags").text())
        .results()
        .map(flag -> "DOORBUSTER_" + flag.group(1).replace('-', '_').toUpperCase(Locale.ROOT))
        .forEach(name -> variables.putIfAbsent(name, "1"));
    String source = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    Apps.bare()
        .withPropertyValues(property)
        .withInitializer(
            app ->
                app.getEnvironment()
                    .getPropertySources()
                    .replace(source, new SystemEnvironmentPropertySource(source, variables)))
        .run(
            app ->
                assertThat(
                        RedisUri.of(
                            app.getBean(DoorbusterProperties.class).redis(), app.getEnvironment()))
                    .isEqualTo(used ? redis : null));
  }

  @Test
  void everyPropertyIsKnownToEditorsAndInTheManual() throws Exception {
    StringBuilder metadata = new StringBuilder();
    for (Resource file :
        new PathMatchingResourcePatternResolver()
            .getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
      metadata.append(file.getContentAsString(UTF_8));
    }
    List<String> described =
        Pattern.compile(
                "\"name\": \"([^\"]*doorbuster[^\"]*)\",\\s+\"type\": .*\\s+\"description\"")
            .matcher(metadata)
            .results()
            .map(property -> property.group(1))
            .toList();
    String manual = ManualPage.read("docs/spring-boot.md").prose();
    assertThat(described).hasSize(19).allSatisfy(name -> assertThat(manual).contains("`" + name));
  }

  private static String uriOf(String springProperties, String... own) {
    StandardEnvironment environment = new StandardEnvironment();
    TestPropertyValues values = TestPropertyValues.of(own);
    for (String property : springProperties.split(";", -1)) {
      values = values.and("spring.data.redis." + property);
    }
    values.applyTo(environment);
    return RedisUri.of(
        Binder.get(environment).bindOrCreate("doorbuster", DoorbusterProperties.class).redis(),
        environment);
  }
}
