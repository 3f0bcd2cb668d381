package dev.doorbuster.fault;

import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Event;
import dev.doorbuster.Granted;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Feeds;
import dev.doorbuster.rig.Logs;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.FaultProxy;
import dev.doorbuster.testkit.Replication;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Failovers of real servers to a replica that is behind. */
@Tag("slow")
class FailoverTest {
  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL", "POSTGRESQL"})
  void whatTheNodesRememberIsPutBackAndTheRestIsPausedOrLogged(Database kind) throws IOException {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    String gap = "gap-" + kind.name();
    String unborn = "unborn-" + kind.name();
    try (Replication pair = Replication.start(kind, Replication.Mode.ASYNCHRONOUS);
        Logs logs = new Logs();
        Rig rig = new Rig(pair.database())) {
      Doorbuster first = rig.start(rig.builder().meterRegistry(meters));
      Doorbuster second = rig.start(rig.builder().meterRegistry(meters));
      Doorbuster leaving = rig.start(rig.builder());
      Settings holds = Settings.sale().userLimit(1L).hold(Duration.ofHours(1)).build();
      eventually(() -> first.create("whole", holds, List.of(ItemSpec.of("phone", 330))));
      eventually(
          () -> first.create(gap, Settings.sale().build(), List.of(ItemSpec.of("phone", 4))));
      List<Sale> whole = List.of(first.sale("whole"), second.sale("whole"));
      Claim early = buy(whole.get(0), "early");

      pair.holdBack();
      eventually(
          () ->
              assertThat(Crowd.buyers("crowd", 309, "phone", whole.get(0)).answers())
                  .allMatch(Granted.class::isInstance));
      for (int i = 0; i < 20; i++) {
        buy(whole.get(i % 2), "名 " + i);
      }
      eventually(() -> whole.get(1).confirm(ConfirmRequest.of(early.id())));
      // Large enough to be handed in as several parts.
      eventually(
          () ->
              whole
                  .get(1)
                  .addItems(
                      IntStream.range(0, 1500)
                          .mapToObj(i -> ItemSpec.of("i" + i, 1).withName("n".repeat(100)))
                          .toList(),
                      Note.none()));
      List<Event> events = whole.get(0).events(0, 400);
      buy(first.sale(gap), "before");
      buy(leaving.sale(gap), "forgotten");
      leaving.close();
      buy(second.sale(gap), "after");
      eventually(
          () -> first.create(unborn, Settings.sale().build(), List.of(ItemSpec.of("phone", 1))));
      buy(first.sale(unborn), "orphan");
      pair.failOver();

      eventually(
          () -> second.create("heir", Settings.sale().build(), List.of(ItemSpec.of("phone", 1))));
      eventually(() -> refused(Code.SOLD_OUT, whole.get(1).claim(phone("late"))));
      eventually(() -> repeated(whole.get(0).claim(phone("名 1"))));
      refused(Code.USER_LIMIT, whole.get(0).claim(ClaimRequest.of("名 1", "i1", "another")));
      assertThat(Feeds.gist(whole.get(1).events(0, 400))).isEqualTo(Feeds.gist(events));
      assertThat(whole.get(1).get().items()).hasSize(1501);
      assertThat(whole.get(0).audit().violations()).isEmpty();
      assertThat(whole.get(0).get().state()).isEqualTo(CampaignState.OPEN);

      // The heir may have the lost campaign's number.
      eventually(() -> fails(Code.NOT_FOUND, () -> first.sale(unborn).end(Note.none())));
      assertThat(first.sale("heir").get().state()).isEqualTo(CampaignState.OPEN);
      assertThat(lost(logs, unborn)).extracting(ImportedClaim::user).containsExactly("orphan");

      Sale stopped = first.sale(gap);
      eventually(() -> refused(Code.PAUSED, stopped.claim(phone("late"))));
      assertThat(stopped.events(0, 10))
          .extracting(Event::type)
          .containsExactly("campaign.created", "claim.confirmed", "lost", "campaign.paused");
      assertThat(((LocalCampaign) stopped).history(Query.all()).items().get(0).note().reason())
          .isEqualTo("lost commits: changes after 2 are missing");
      assertThat(lost(logs, gap)).extracting(ImportedClaim::user).containsExactly("after");
      stopped.importClaims(lost(logs, gap), Note.none());
      stopped.resume(Note.none());
      Await.outStaleness();
      eventually(() -> repeated(second.sale(gap).claim(phone("after"))));
      assertThat(stopped.audit().violations()).isEmpty();

      assertThat(meters.get("doorbuster.failovers").counter().count()).isEqualTo(2);
      assertThat(meters.get("doorbuster.lost.commits").tag("outcome", "put_back").counter().count())
          .isEqualTo(309 + 20 + 1 + 1500 + 1);
      assertThat(meters.get("doorbuster.lost.commits").tag("outcome", "lost").counter().count())
          .isEqualTo(2 + 1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void nobodyIsRefusedWhileALostRestockMayStillBePutBack(Database kind) {
    Duration wait = Duration.ofMinutes(1);
    try (Replication pair = Replication.start(kind, Replication.Mode.ASYNCHRONOUS);
        FaultProxy cable = FaultProxy.start();
        Rig rig = new Rig(pair.database());
        Rig far = new Rig(pair.database().through(cable))) {
      Doorbuster writer = far.start(far.builder().failoverWait(wait));
      Doorbuster bystander = rig.start(rig.builder().failoverWait(wait));
      eventually(
          () -> writer.create("s", Settings.sale().build(), List.of(ItemSpec.of("phone", 1))));
      buy(writer.sale("s"), "early");
      pair.holdBack();
      writer.sale("s").adjust(AdjustmentRequest.delta("phone", 1, "restock"));
      cable.refuse();
      pair.failOver();

      Sale sale = bystander.sale("s");
      eventually(() -> assertThat(sale.get().items().get(0).available()).isZero());
      fails(Code.UNAVAILABLE, () -> sale.claim(phone("late")));

      cable.heal();
      eventually(() -> assertThat(sale.claim(phone("late"))).isInstanceOf(Granted.class));
      assertThat(sale.audit().violations()).isEmpty();
    }
  }

  private static List<ImportedClaim> lost(Logs logs, String campaign) throws IOException {
    List<ImportedClaim> claims = new ArrayList<>();
    for (String line : logs.containing("{\"campaign\":\"" + campaign + '"')) {
      JsonNode json = new ObjectMapper().readTree(line.substring(line.indexOf('{')));
      assertThat(json.get("state").asText()).isEqualTo("confirmed");
      claims.add(
          new ImportedClaim(
              claims.size() + 1,
              json.get("user").asText(),
              json.get("item").asText(),
              json.get("key").asText(),
              json.get("quantity").asLong(),
              ClaimState.CONFIRMED,
              json.get("refunded").asLong(),
              json.get("reference").textValue(),
              null,
              null));
    }
    return claims;
  }

  private static Claim buy(Sale sale, String user) {
    List<Claim> bought = new ArrayList<>();
    eventually(() -> bought.add(((Granted) sale.claim(phone(user))).claim()));
    return bought.get(0);
  }

  private static ClaimRequest phone(String user) {
    return ClaimRequest.of(user, "phone", "k");
  }
}
