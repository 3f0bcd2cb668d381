package dev.doorbuster.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterApi;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.Subscription;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.access.Right;
import dev.doorbuster.client.DoorbusterClient;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.test.TestDoorbuster;
import dev.doorbuster.test.TestDoorbusterConfiguration;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.NodeProcess;
import dev.doorbuster.testkit.Ports;
import dev.doorbuster.testkit.Programs;
import dev.doorbuster.testkit.TestDatabase;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** One application, on a server through the client, and on the node for tests. */
class ClientTest {
  private static final String[] ONE_AN_HOUR = {
    "doorbuster.limits.buy.rules[0].limit=1", "doorbuster.limits.buy.rules[0].window=1h"
  };

  @RestController
  static class Shop {
    private static final List<String> HEARD = new CopyOnWriteArrayList<>();

    private final DoorbusterApi doorbuster;

    Shop(DoorbusterApi doorbuster) {
      this.doorbuster = doorbuster;
    }

    @PostMapping("/buy")
    @RateLimited(policy = "buy", key = "#user")
    public boolean buy(@RequestParam String user) {
      return doorbuster.sale("s").claim(ClaimRequest.of(user, "mug", "k")) instanceof Granted;
    }
  }

  static class Fulfilment {
    @Bean
    Subscription fulfilment(DoorbusterApi doorbuster) {
      Shop.HEARD.clear();
      return doorbuster.subscribe(
          "fulfilment", events -> events.forEach(event -> Shop.HEARD.add(event.type())));
    }
  }

  @Test
  @Tag("slow")
  void anApplicationSellsLimitsAndListensThroughAServer() throws Exception {
    Path built = Programs.projectRoot().resolve("server/target");
    String classpath =
        built.resolve("classes")
            + File.pathSeparator
            + Files.readString(built.resolve("libraries"));
    try (NodeProcess node = NodeProcess.startFrom(classpath);
        TestDatabase own = Database.SQLITE.fresh();
        DoorbusterClient admin =
            DoorbusterClient.builder()
                .urls(List.of(node.url()))
                .key(NodeProcess.ADMIN_TOKEN)
                .build()) {
      open(admin);
      KeySpec spec = KeySpec.of("shop", KeyRole.APP).withRights(List.of(Right.SUBSCRIBE));
      String key = "doorbuster.key=" + admin.keys().create(spec, Note.none()).secret();
      Apps.bare()
          .withPropertyValues(ONE_AN_HOUR)
          .withPropertyValues("doorbuster.url=" + node.url(), key)
          .run(
              app ->
                  assertThat(Apps.messages(app.getStartupFailure()))
                      .contains("doorbuster.limits.buy", "admin"));
      admin.limits().put(Policy.of("buy", Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofHours(1))));

      try (ConfigurableApplicationContext app =
          Apps.whole(Shop.class, Fulfilment.class)
              .properties(Apps.using(own))
              .properties(ONE_AN_HOUR)
              .properties(key, "doorbuster.url[0]=" + dead(), "doorbuster.url[1]=" + node.url())
              .properties("doorbuster.paths[0].pattern=/api/**", "doorbuster.paths[0].policy=buy")
              .run()) {
        assertThat(app.getBeansOfType(Doorbuster.class)).isEmpty();
        assertThat(buy(app, "ann")).isEqualTo("true");
        assertThat(buy(app, "bo")).isEqualTo("false");
        assertThat(buy(app, "bo")).contains("rate_limited");
        assertThat(Apps.call(app, "GET", "/api/a").statusCode()).isEqualTo(404);
        assertThat(Apps.call(app, "GET", "/api/a").statusCode()).isEqualTo(429);
        Await.until(() -> Shop.HEARD.contains("claim.held"));
        assertThat(health(app)).contains("UP", node.url());

        node.kill();
        assertThat(health(app)).contains("DOWN");
        assertThat(Apps.call(app, "POST", "/buy?user=cy").statusCode()).isEqualTo(503);
      }
    }
  }

  @Test
  @Tag("slow")
  void theNodeForTestsTakesTheClientsPlace() throws Exception {
    try (ConfigurableApplicationContext app =
        Apps.whole(Shop.class, Fulfilment.class, TestDoorbusterConfiguration.class)
            .properties(Apps.withoutDataSource(), "doorbuster.url=" + dead(), "doorbuster.key=k")
            .properties(ONE_AN_HOUR)
            .run()) {
      open(app.getBean(DoorbusterApi.class));
      assertThat(buy(app, "ann")).isEqualTo("true");
      assertThat(buy(app, "bo")).isEqualTo("false");
      assertThat(buy(app, "bo")).contains("rate_limited");

      app.getBean(TestDoorbuster.class).advance(Duration.ofHours(1));

      assertThat(Shop.HEARD).contains("claim.expired");
      assertThat(buy(app, "bo")).isEqualTo("true");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "doorbuster.url=http://127.0.0.1:1, doorbuster.key is required",
    "doorbuster.key=secret, doorbuster.url is required",
    "doorbuster.url=127.0.0.1:1, doorbuster.url must look like"
  })
  void halfAConfigurationStopsTheStart(String property, String message) {
    Apps.bare()
        .withPropertyValues(property)
        .run(app -> assertThat(Apps.messages(app.getStartupFailure())).contains(message));
  }

  private static void open(DoorbusterApi doorbuster) {
    Settings settings = Settings.sale().hold(Duration.ofMinutes(30)).build();
    doorbuster.create("s", settings, List.of(ItemSpec.of("mug", 1)));
  }

  private static String buy(ConfigurableApplicationContext app, String user) throws Exception {
    return Apps.call(app, "POST", "/buy?user=" + user).body();
  }

  private static String health(ConfigurableApplicationContext app) throws Exception {
    return Apps.call(app, "GET", "/actuator/health/doorbuster").body();
  }

  private static String dead() {
    return "http://127.0.0.1:" + Ports.free();
  }
}
