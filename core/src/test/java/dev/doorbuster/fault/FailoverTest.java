package dev.doorbuster.fault;

import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.CampaignState;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Event;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import dev.doorbuster.Room;
import dev.doorbuster.RoomVisit;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.Status;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.access.LogEntry;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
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
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Failovers of real servers to a replica that is behind. */
@Tag("slow")
class FailoverTest {
  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL", "POSTGRESQL"})
  void whatTheNodesRememberIsPutBackAndTheRestIsPausedAndKept(Database kind) throws IOException {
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

      String revoked = first.keys().create(KeySpec.of("old", KeyRole.ADMIN), Note.none()).secret();
      Policy.Builder policy =
          Policy.builder("login").rule(Rule.of(Algorithm.FIXED_WINDOW, 5, Duration.ofMinutes(1)));
      first.limits().put(policy.shadow(true).build());
      first
          .limits()
          .put(
              Policy.builder("dropped")
                  .rule(Rule.of(Algorithm.FIXED_WINDOW, 1, Duration.ofMinutes(1)))
                  .build());
      eventually(
          () ->
              first.create(
                  "drop",
                  Settings.sale().room(Room.perMinute(600)).build(),
                  List.of(ItemSpec.of("phone", 9))));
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
      // Only now, or the node that left might have done some of the room's due work.
      String pass = admitted(first);
      eventually(
          () ->
              assertThat(second.sale("drop").claim(phone("ann").withPass(pass)))
                  .isInstanceOf(Granted.class));
      String unused = admitted(second);
      eventually(
          () -> first.create(unborn, Settings.sale().build(), List.of(ItemSpec.of("phone", 1))));
      buy(first.sale(unborn), "orphan");
      String secret = first.keys().create(KeySpec.of("late", KeyRole.APP), Note.none()).secret();
      second.keys().revoke("old", Note.none());
      second.limits().put(policy.shadow(false).build());
      first.limits().delete("dropped");

      pair.failOver();
      eventually(
          () -> assertThat(first.status().nodes()).filteredOn(node -> !node.reported()).hasSize(1));
      assertThat(first.status().ledger()).isEqualTo(Status.Ledger.WAITING);
      fails(Code.UNAVAILABLE, () -> whole.get(0).audit());
      assertThat(first.keys().authenticate(revoked)).isEmpty();
      assertThat(first.giveUp(Note.none())).hasSize(1);
      eventually(() -> assertThat(whole.get(0).resume(Note.none()).lostCommits()).isFalse());
      Doorbuster third = rig.start(rig.builder());
      assertThat(third.keys().authenticate(revoked)).isEmpty();
      assertThat(third.keys().authenticate(secret)).isPresent();
      assertThat(third.limits().list()).singleElement().extracting(Policy::shadow).isEqualTo(false);
      eventually(
          () -> second.create("heir", Settings.sale().build(), List.of(ItemSpec.of("phone", 1))));
      eventually(() -> refused(Code.SOLD_OUT, whole.get(1).claim(phone("late"))));
      eventually(() -> repeated(whole.get(0).claim(phone("名 1"))));
      refused(Code.USER_LIMIT, whole.get(0).claim(ClaimRequest.of("名 1", "i1", "another")));
      assertThat(Feeds.gist(whole.get(1).events(0, 400))).isEqualTo(Feeds.gist(events));
      assertThat(whole.get(1).get().items()).hasSize(1501);
      assertThat(whole.get(0).audit().violations()).isEmpty();
      assertThat(whole.get(0).get().state()).isEqualTo(CampaignState.OPEN);
      eventually(() -> assertThat(third.sale("drop").resume(Note.none()).lostCommits()).isFalse());
      eventually(
          () -> refused(Code.PASS_REQUIRED, third.sale("drop").claim(phone("bob").withPass(pass))));
      eventually(
          () ->
              assertThat(third.sale("drop").claim(phone("bob").withPass(unused)))
                  .isInstanceOf(Granted.class));
      assertThat(third.sale("drop").audit().violations()).isEmpty();

      eventually(
          () ->
              assertThat(
                      second
                          .create(unborn, Settings.sale().build(), List.of(ItemSpec.of("phone", 1)))
                          .repeated())
                  .isTrue());
      assertThat(second.sale(unborn).claims(Query.all()).items())
          .extracting(Claim::user)
          .containsExactly("orphan");
      assertThat(first.sale("heir").get().state()).isEqualTo(CampaignState.OPEN);

      Sale stopped = first.sale(gap);
      eventually(() -> refused(Code.PAUSED, stopped.claim(phone("late"))));
      assertThat(stopped.events(0, 10))
          .extracting(Event::type)
          .containsExactly("campaign.created", "claim.confirmed", "lost", "campaign.paused");
      assertThat(((LocalCampaign) stopped).history(Query.all()).items().get(0).note().reason())
          .isEqualTo("lost commits: changes after 2 may be missing");
      assertThat(logs.containing("{\"campaign\":\"" + gap + '"'))
          .anyMatch(line -> line.contains("after"));
      assertThat(stopped.reinstate(Note.none()).rows()).isOne();
      stopped.resume(Note.none());
      Await.outStaleness();
      eventually(() -> repeated(second.sale(gap).claim(phone("after"))));
      assertThat(stopped.audit().violations()).isEmpty();

      assertThat(meters.get("doorbuster.failovers").counter().count()).isEqualTo(2);
      assertThat(meters.get("doorbuster.lost.commits").tag("outcome", "put_back").counter().count())
          .isEqualTo(309 + 20 + 1 + 1500 + 1 + 2 + 3);
      eventually(
          () ->
              assertThat(first.keys().log(Query.all()).items())
                  .extracting(LogEntry::action)
                  .contains(
                      LogAction.LEDGER_MOVED,
                      LogAction.LEDGER_GIVEN_UP,
                      LogAction.COMMITS_PUT_BACK,
                      LogAction.COMMITS_LOST,
                      LogAction.KEY_REVOKED));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void nobodyIsRefusedWhileALostRestockMayStillBePutBack(Database kind) {

    try (Replication pair = Replication.start(kind, Replication.Mode.ASYNCHRONOUS);
        FaultProxy cable = FaultProxy.start();
        Rig rig = new Rig(pair.database());
        Rig far = new Rig(pair.database().through(cable))) {
      Doorbuster writer = far.start(far.builder());
      Doorbuster bystander = rig.start(rig.builder());
      eventually(
          () -> writer.create("s", Settings.sale().build(), List.of(ItemSpec.of("phone", 1))));
      buy(writer.sale("s"), "early");
      pair.holdBack();
      writer.sale("s").adjust(AdjustmentRequest.delta("phone", 1, "restock"));
      cable.refuse();
      pair.failOver();

      Sale sale = bystander.sale("s");
      eventually(() -> assertThat(bystander.status().ledger()).isEqualTo(Status.Ledger.WAITING));
      fails(Code.UNAVAILABLE, () -> sale.claim(phone("late")));

      cable.heal();
      eventually(() -> assertThat(sale.claim(phone("late"))).isInstanceOf(Granted.class));
      assertThat(sale.audit().violations()).isEmpty();
    }
  }

  @Test
  void basketsOffersConfirmationsAndLimitsAreReinstatedAfterARestore() {
    try (Replication pair = Replication.start(Database.POSTGRESQL, Replication.Mode.ASYNCHRONOUS);
        FaultProxy cable = FaultProxy.start();
        Rig rig = new Rig(pair.database());
        Rig far = new Rig(pair.database().through(cable))) {
      Settings settings =
          Settings.sale()
              .hold(Duration.ofHours(1))
              .waitlist(true)
              .limits(List.of(Limit.of("device", 3).withPer("device")))
              .build();
      Sale sale = far.node(0).sale("s");
      far.node(0).create("s", settings, List.of(ItemSpec.of("phone", 2), ItemSpec.of("case", 9)));
      Claim early = ((Granted) sale.claim(from("a", "ann", "case"))).claim();
      Claim last = ((Granted) sale.claim(from("b", "bob", "phone"))).claim();
      pair.holdBack();
      sale.confirm(ConfirmRequest.of(early.id()));
      BasketRequest basket =
          BasketRequest.of(
                  "cy",
                  List.of(new BasketRequest.Line("phone", 1), new BasketRequest.Line("case", 2)),
                  "k")
              .withIdentities(Map.of("device", "c"));
      sale.claimBasket(basket);
      sale.enter(from("d", "dee", "phone"));
      sale.enter(from("e", "eve", "phone"));
      sale.cancel(CancelRequest.of(last.id()));
      Query offers = Query.all().withUser("dee");
      eventually(() -> assertThat(sale.claims(offers).items()).hasSize(1));
      sale.confirm(ConfirmRequest.of(sale.claims(offers).items().get(0).id()));
      List<String> before = standing(sale);

      cable.refuse();
      pair.failOver();
      rig.node(0).restored();
      cable.heal();
      eventually(
          () -> {
            assertThat(rig.node(0).sale("s").reinstate(Note.none()).refused()).isZero();
            assertThat(standing(sale)).isEqualTo(before);
          });

      assertThat(sale.reinstate(Note.none()).rows()).isZero();
      sale.resume(Note.none());
      assertThat(((BasketAccepted) sale.claimBasket(basket)).repeated()).isTrue();
      assertThat(sale.claim(from("c", "cy's twin", "case"))).isInstanceOf(Refused.class);
      assertThat(sale.audit().violations()).isEmpty();
      assertThat(far.node(0).campaign("s").userHistory(Query.all()).next()).isNull();
    }
  }

  @Test
  void nothingIsSoldOnAPromotedReplicaThatDoesNotFlush() {
    try (Replication pair = Replication.start(Database.MARIADB, Replication.Mode.SYNCHRONOUS);
        Rig rig = new Rig(pair.database())) {
      Sale sale = rig.sale("s", Settings.sale(), 1);
      eventually(() -> assertThat(rig.node(0).status().synchronous()).isTrue());
      pair.other().system().execute("SET GLOBAL sync_binlog = 0");

      pair.failOver();
      eventually(
          () -> assertThat(rig.node(0).status().fault()).hasMessageContaining("sync_binlog is 0"));
      assertThat(rig.node(0).status().ledger()).isEqualTo(Status.Ledger.DOWN);
      assertThat(rig.node(0).status().synchronous()).isFalse();
      assertThat(fails(Code.UNAVAILABLE, () -> sale.claim(phone("ann"))))
          .hasMessageContaining("sync_binlog");

      pair.primary().system().execute("SET GLOBAL sync_binlog = 1");
      buy(sale, "ann");
    }
  }

  private static ClaimRequest from(String device, String user, String item) {
    return ClaimRequest.of(user, item, "k").withIdentities(Map.of("device", device));
  }

  private static List<String> standing(Sale sale) {
    return Stream.concat(
            sale.claims(Query.all()).items().stream()
                .map(claim -> claim.user() + claim.item() + claim.quantity() + claim.state()),
            sale.entries(Query.all()).items().stream().map(entry -> entry.user() + entry.state()))
        .toList();
  }

  private static Claim buy(Sale sale, String user) {
    List<Claim> bought = new ArrayList<>();
    eventually(() -> bought.add(((Granted) sale.claim(phone(user))).claim()));
    return bought.get(0);
  }

  private static ClaimRequest phone(String user) {
    return ClaimRequest.of(user, "phone", "k");
  }

  private static String admitted(Doorbuster node) {
    RoomVisit[] last = {node.room("drop").visit(null, null).toCompletableFuture().join()};
    eventually(
        () -> {
          last[0] = node.room("drop").visit(last[0].ticket(), null).toCompletableFuture().join();
          assertThat(last[0].pass()).isNotNull();
        });
    return last[0].pass();
  }
}
