package dev.doorbuster.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.Replication;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a person sees and does when a node dies with the primary. */
@Tag("slow")
class FailoverPagesTest {
  @Test
  void theWaitIsShownAndGivingUpLeadsToResumingSeveral() {
    try (Replication pair = Replication.start(Database.MARIADB, Replication.Mode.ASYNCHRONOUS);
        FaultProxy cable = FaultProxy.start();
        Site site = new Site(pair.database().flags());
        Doorbuster victim =
            Doorbuster.builder().ledger(pair.database().through(cable).dataSource()).build()) {
      List<Sale> sales = List.of(site.sale("a", Settings.sale()), site.sale("b", Settings.sale()));
      String item = sales.get(0).get().items().get(0).id();
      pair.holdBack();
      victim.sale("a").claim(ClaimRequest.of("ann", item, "k"));
      Claim kept = ((Granted) sales.get(0).claim(ClaimRequest.of("bob", item, "k"))).claim();
      cable.refuse();
      pair.failOver();
      Await.until(
          "the wait",
          () ->
              LossPages.canGiveUp(site.engine.status())
                  && LossPages.silent(site.engine.status()).size() == 1);

      Visitor admin = site.signIn(Site.ADMIN);
      assertThat(admin.get("/console/keys").text("#banner")).contains("waiting for nodes");
      assertThat(admin.get("/console/system").text("#ledger, #nodes .state.down, #give-up"))
          .isEqualTo("Waiting Give up waiting Silent");
      Visitor.Answer lost = admin.get("/console/system/give-up").agree().follow();
      Await.until("the pauses", () -> sales.stream().allMatch(sale -> sale.get().lostCommits()));
      assertThat(lost.text("h1")).isEqualTo("Campaigns that lost commits");
      assertThat(admin.get("/").html().select(".state.lost")).hasSize(2);

      assertThat(admin.get(LossPages.LOST).submit().agree().follow().text(".empty"))
          .startsWith("No campaign");
      assertThat(sales).allMatch(sale -> sale.get().state() == CampaignState.OPEN);
      assertThat(sales.get(0).claims(Query.all()).items())
          .extracting(Claim::user)
          .containsExactly(kept.user());
      assertThat(admin.get("/console/system").text("#incidents"))
          .contains("The database moved", "Given up on");
      assertThat(admin.get("/console/log").text("main"))
          .contains("Database moved", "Gave up on nodes");
    }
  }
}
