package dev.doorbuster.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.Manual;
import dev.doorbuster.testkit.ManualPage;
import dev.doorbuster.testkit.RedisServer;
import dev.doorbuster.testkit.TestDatabase;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.util.ReflectionTestUtils;

/** Runs the Spring samples of this manual and of the last release's, as they are printed. */
@Tag("slow")
class ManualTest {
  private static final String IMPORTS =
      """
      import dev.doorbuster.*;
      import dev.doorbuster.spring.*;
      import java.util.*;
      import org.springframework.http.*;
      import org.springframework.jdbc.core.*;
      import org.springframework.stereotype.*;
      import org.springframework.web.bind.annotation.*;
      """;

  @ParameterizedTest
  @EnumSource
  void theQuickStartSellsTwoMugs(Manual manual) throws Exception {
    ManualPage page = manual.page("quick-start.md").section("Spring Boot");
    try (TestDatabase database = Database.SQLITE.fresh();
        URLClassLoader samples = ManualPage.compile(page.blocks("java"));
        ConfigurableApplicationContext app =
            configured(page, samples, "MugController")
                .run("--spring.datasource.url=" + database.url())) {
      assertThat(Apps.call(app, "POST", "/mugs?user=ana&order=1").statusCode()).isEqualTo(200);
      assertThat(Apps.call(app, "POST", "/mugs?user=bo&order=2").statusCode()).isEqualTo(200);
      assertThat(Apps.call(app, "POST", "/mugs?user=cai&order=3").body()).isEqualTo("sold_out");
      for (int call = 2; call <= 5; call++) {
        assertThat(Apps.call(app, "POST", "/mugs?user=cai&order=3").statusCode()).isEqualTo(409);
      }
      assertThat(Apps.call(app, "POST", "/mugs?user=cai&order=3").statusCode()).isEqualTo(429);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theSpringPageCompilesAndItsLoginIsLimited(Manual manual) throws Exception {
    ManualPage page = manual.page("spring-boot.md");
    List<String> sources = page.blocks("java").stream().map(code -> IMPORTS + code).toList();
    try (URLClassLoader samples = ManualPage.compile(sources);
        ConfigurableApplicationContext app =
            configured(page, samples, "LoginController")
                .properties(Apps.withoutDataSource())
                .properties(Map.of("doorbuster.redis.uri", RedisServer.shared().uri()))
                .properties("doorbuster.namespace=" + manual)
                .run()) {
      for (int call = 1; call <= 5; call++) {
        assertThat(Apps.call(app, "POST", "/login?user=ana").statusCode()).isEqualTo(200);
      }
      assertThat(Apps.call(app, "POST", "/login?user=ana").statusCode()).isEqualTo(429);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theSpringPagesCheckoutWritesOneOrderAndConfirmsIt(Manual manual) throws Exception {
    ManualPage page = manual.page("spring-boot.md");
    try (TestDatabase database = Database.SQLITE.fresh();
        URLClassLoader samples = ManualPage.compile(List.of(IMPORTS + page.blocks("java").get(0)));
        Doorbuster doorbuster = Doorbuster.builder().ledger(database.dataSource()).build()) {
      Settings settings = Settings.sale().hold(Duration.ofHours(1)).build();
      doorbuster.create("launch", settings, List.of(ItemSpec.of("mug", 2)));
      JdbcTemplate sql = new JdbcTemplate(database.dataSource());
      sql.execute("CREATE TABLE orders (buyer, number, claim, PRIMARY KEY (buyer, number))");
      Object checkout =
          BeanUtils.instantiateClass(
              samples.loadClass("Checkout").getDeclaredConstructors()[0], doorbuster, sql);

      for (String buyer : List.of("ana", "ana", "bo", "cai")) {
        ReflectionTestUtils.invokeMethod(checkout, "reserve", buyer, "mug", "1");
      }
      List<String> claims = sql.queryForList("SELECT claim FROM orders", String.class);
      doorbuster.sale("launch").cancel(claims.get(1));

      assertThat(claims)
          .map(claim -> ReflectionTestUtils.<Boolean>invokeMethod(checkout, "paid", claim))
          .containsExactly(true, false);
      assertThat(doorbuster.sale("launch").get().items().get(0).sold()).isEqualTo(1);
    }
  }

  private static SpringApplicationBuilder configured(
      ManualPage page, ClassLoader samples, String controller) throws Exception {
    byte[] yaml = String.join("---\n", page.blocks("yaml")).getBytes(UTF_8);
    var properties = new YamlPropertySourceLoader().load("manual", new ByteArrayResource(yaml));
    return Apps.whole(samples.loadClass(controller))
        .resourceLoader(new DefaultResourceLoader(samples))
        .initializers(
            app -> properties.forEach(app.getEnvironment().getPropertySources()::addLast));
  }
}
