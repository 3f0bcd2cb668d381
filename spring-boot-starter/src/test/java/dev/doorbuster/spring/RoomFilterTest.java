package dev.doorbuster.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Room;
import dev.doorbuster.RoomKey;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.context.ConfigurableApplicationContext;

class RoomFilterTest {
  private static final String KEY = "k".repeat(42) + "w";

  @ParameterizedTest
  @ValueSource(strings = {"servlet", "reactive"})
  @Tag("slow")
  void pagesAreRedirectedAndCallsGetJsonUntilTheyHaveAPass(String stack) throws Exception {
    try (TestDatabase database = Database.MARIADB.fresh();
        ConfigurableApplicationContext app =
            Apps.whole(PathLimitsTest.Site.class)
                .properties(Apps.using(database))
                .properties(
                    "spring.main.web-application-type=" + stack,
                    "doorbuster.redis.enabled=false",
                    "doorbuster.rooms[0].campaign=far",
                    "doorbuster.rooms[0].patterns=/far",
                    "doorbuster.rooms[0].methods=POST",
                    "doorbuster.rooms[0].key=" + KEY,
                    "doorbuster.rooms[1].campaign=drop",
                    "doorbuster.rooms[1].patterns=/drop/**,/rooms/**")
                .run()) {
      Doorbuster doorbuster = app.getBean(Doorbuster.class);
      assertThat(Apps.call(app, "GET", "/drop/a").statusCode()).as("with no room").isEqualTo(200);
      doorbuster.create(
          "drop", Settings.sale().room(Room.perMinute(60)).build(), List.of(ItemSpec.of("a", 1)));
      String pass = doorbuster.room("drop").visit(null, null).toCompletableFuture().join().pass();
      String far =
          RoomKey.of(KEY).sign(new RoomKey.Pass("far", "1", Instant.now().plusSeconds(600)));

      assertThat(
              Apps.call(app, "GET", "/drop/a?b=1&c=%2F", "Accept", "text/html")
                  .headers()
                  .firstValue("Location"))
          .hasValue("/rooms/drop?next=%2Fdrop%2Fa%3Fb%3D1%26c%3D%252F");
      assertThat(Apps.call(app, "POST", "/x/..//DROP/a").body())
          .contains("\"code\":\"pass_required\"", "\"room\":\"/rooms/drop\"");
      assertThat(
              List.of(
                  Apps.call(app, "GET", "/drop/a", "Cookie", "doorbuster_pass_drop=" + pass),
                  Apps.call(app, "POST", "/drop/a", "Doorbuster-Pass", pass),
                  Apps.call(app, "POST", "/far", "Doorbuster-Pass", far),
                  Apps.call(app, "GET", "/far"),
                  Apps.call(app, "GET", "/rooms/drop"),
                  Apps.call(app, "POST", "/pay"),
                  Apps.call(app, "POST", "/far", "Doorbuster-Pass", pass),
                  Apps.call(app, "POST", "/drop/a", "Doorbuster-Pass", far)))
          .map(HttpResponse::statusCode)
          .containsExactly(200, 200, 200, 200, 200, 200, 401, 401);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "campaign=drop, rooms[0].key is needed",
    "patterns=drop, rooms[0].patterns must start with /",
    "key=short, 43 characters",
    "campaign=a b, rooms[0].campaign"
  })
  void aMistakeStopsTheStart(String property, String message) {
    new WebApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(RoomAutoConfiguration.class))
        .withPropertyValues(
            "doorbuster.rooms[0].campaign=drop",
            "doorbuster.rooms[0].patterns=/drop",
            "doorbuster.rooms[0]." + property)
        .run(context -> assertThat(Apps.messages(context.getStartupFailure())).contains(message));
  }
}
