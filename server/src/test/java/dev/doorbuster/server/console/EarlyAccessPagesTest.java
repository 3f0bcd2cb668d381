package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EarlyAccessPagesTest {
  @Test
  void aTierIsSetInTheFormShownOnTheTimelineAndServedOverHttp() {
    try (Site site = new Site()) {
      Sale sale =
          site.sale("drop", Settings.sale().startsAt(Instant.parse("2999-01-01T00:00:00Z")));
      Visitor admin = site.signIn(Site.ADMIN);
      String settings = "/console/campaigns/drop/settings";

      assertThat(
              admin
                  .get(settings)
                  .submit("early0.id", "gold", "early0.at", "2999-01-02 00:00")
                  .errorAt("early0.at"))
          .contains("before");
      admin
          .get(settings)
          .submit("early0.id", "gold", "early0.at", "2020-01-01 19:00", "entriesPerUser", "1")
          .agree()
          .follow();
      admin.get(settings).submit("name", "Drop").follow();

      assertThat(sale.get().settings())
          .returns(Map.of("gold", Instant.parse("2020-01-01T19:00:00Z")), Settings::earlyAccess)
          .returns(1L, Settings::entriesPerUser);
      assertThat(admin.get("/console/campaigns/drop/timeline").text(".early"))
          .contains("2020-01-01 19:00", "gold", "Open");
      assertThat(admin.get("/console/campaigns/drop/history").text("main"))
          .contains("Early access for gold");
      assertThat(
              site.crowd(
                  "drop/claims",
                  4,
                  i ->
                      JsonObject.of(
                          "user", "u" + i, "item", "a", "tier", i == 0 ? "gold" : "plain")))
          .isOne();
    }
  }
}
