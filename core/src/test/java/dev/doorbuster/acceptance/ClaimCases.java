package dev.doorbuster.acceptance;

import static dev.doorbuster.Code.ENDED;
import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.Code.KEY_REUSED;
import static dev.doorbuster.Code.NOT_FOUND;
import static dev.doorbuster.Code.NOT_STARTED;
import static dev.doorbuster.Code.PAUSED;
import static dev.doorbuster.Code.SOLD_OUT;
import static dev.doorbuster.Code.USER_LIMIT;
import static dev.doorbuster.rig.Answers.assertCounts;
import static dev.doorbuster.rig.Answers.everyPage;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.item;
import static dev.doorbuster.rig.Answers.outcome;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Event;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import dev.doorbuster.Role;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Soon;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Claims: stock, limits, the window, the order of refusals and bad input. */
abstract class ClaimCases extends Cases {
  ClaimCases(Rig rig) {
    super(rig);
  }

  @Test
  void twelveBuyersShareTenUnits() {
    open(10);
    assertThat(Crowd.buyers("u", 12, "phone", a, b).outcomes())
        .isEqualTo(Map.of("granted", 10, "sold_out", 2));
    assertPhones(0, 0, 10);
  }

  @Test
  void severalUnitsAreGrantedAllOrNone() {
    open(3);
    Refused tooMany = refused(SOLD_OUT, a.claim(phone("ann").withQuantity(4)));
    assertThat(tooMany.available()).isEqualTo(3);
    assertThat(tooMany.claim()).isNull();
    assertPhones(3, 0, 0);
    assertThat(granted(a.claim(phone("ann").withQuantity(3))).quantity()).isEqualTo(3);
    assertPhones(0, 0, 3);
  }

  @Test
  void soldOutSaysHowManyUnitsMayYetComeBack() {
    open(Settings.sale().hold(LONG_HOLD), 5);
    granted(a.claim(phone("ann").withQuantity(4)));
    Refused refusal = refused(SOLD_OUT, a.claim(phone("bob").withQuantity(2)));
    assertThat(List.of(refusal.available(), refusal.held())).containsExactly(1L, 4L);
  }

  @Test
  void aClaimReadsBackAsItWasGranted() {
    open(5);
    Instant before = Instant.now().minusSeconds(1);
    Claim claim = granted(a.claim(phone("8888", "order-17").withQuantity(2).withReference("单 17")));
    assertThat(claim)
        .extracting(
            Claim::campaign,
            Claim::user,
            Claim::key,
            Claim::reference,
            Claim::item,
            Claim::quantity,
            Claim::state)
        .containsExactly(id, "8888", "order-17", "单 17", "phone", 2, ClaimState.CONFIRMED);
    assertThat(claim.createdAt()).isBetween(before, Instant.now().plusSeconds(1));
    assertThat(claim.confirmedAt()).isEqualTo(claim.createdAt());
    assertThat(claim.expiresAt()).isNull();
    assertThat(claim.cancelledAt()).isNull();
    assertThat(b.findClaim(claim.id()).orElseThrow()).usingRecursiveComparison().isEqualTo(claim);
  }

  @Test
  void aCrowdOnTwoNodesGetsExactlyTheStock() {
    open(1_000);
    Crowd crowd = Crowd.buyers("u", 50_000, "phone", a, b);
    assertThat(crowd.outcomes()).isEqualTo(Map.of("granted", 1_000, "sold_out", 49_000));
    assertThat(
            everyPage(b::claims, Query.all().withLimit(1_000)).stream().map(Claim::user).sorted())
        .isEqualTo(crowd.claims().stream().map(Claim::user).sorted().toList());
    assertPhones(0, 0, 1_000);
  }

  @Test
  void nobodyIsRefusedWhenThereIsAUnitForEach() {
    open(1_000);
    assertThat(Crowd.buyers("u", 1_000, "phone", a, b).outcomes())
        .isEqualTo(Map.of("granted", 1_000));
  }

  @Test
  void oneUserWithManyKeysGetsOneUnitAndStrandsNone() {
    open(Settings.sale().userLimit(1), 10);
    assertThat(Crowd.of(200, i -> either(i).claimAsync(phone("ann", "k" + i))).outcomes())
        .isEqualTo(Map.of("granted", 1, "user_limit", 199));
    assertThat(Crowd.buyers("u", 9, "phone", a, b).outcomes()).isEqualTo(Map.of("granted", 9));
  }

  @Test
  void theLastUnitGoesToTheOneRealBuyerBehindRepeatsAndOverLimitRequests() {
    open(Settings.sale().userLimit(1), 2);
    granted(buy("ann"));
    Crowd crowd =
        Crowd.of(
            2_001,
            i ->
                either(i / 2)
                    .claimAsync(
                        i == 2_000 ? phone("bob") : phone("ann", i % 2 == 0 ? "k" : "k" + i)));
    assertThat(crowd.outcomes())
        .isEqualTo(Map.of("repeated", 1_000, "user_limit", 1_000, "granted", 1));
    assertThat(granted(crowd.answers().get(2_000)).user()).isEqualTo("bob");
  }

  @Test
  void limitsCountUnitsForTheItemAndForTheCampaign() {
    open(
        Settings.sale().userLimit(3),
        ItemSpec.of("phone", 9).withUserLimit(2),
        ItemSpec.of("case", 9));
    refused(USER_LIMIT, a.claim(phone("ann", "1").withQuantity(3)));
    granted(a.claim(phone("ann", "2").withQuantity(2)));
    refused(USER_LIMIT, b.claim(phone("ann", "3")));
    refused(USER_LIMIT, b.claim(ClaimRequest.of("ann", "case", "4").withQuantity(2)));
    granted(b.claim(ClaimRequest.of("ann", "case", "5")));
    refused(USER_LIMIT, a.claim(ClaimRequest.of("ann", "case", "6")));
    granted(buy("bob"));
  }

  @Test
  void aLimitSetLaterCountsWhatWasBoughtBefore() {
    open(9);
    granted(a.claim(phone("ann").withQuantity(2)));
    a.editItem("phone", spec -> spec.withUserLimit(2), NONE);
    refused(USER_LIMIT, b.claim(phone("ann", "2")));
    a.editItem("phone", spec -> spec.withUserLimit(null), NONE);
    a.edit(settings -> settings.toBuilder().userLimit(3).build(), NONE);
    granted(a.claim(phone("ann", "2")));
    refused(USER_LIMIT, b.claim(phone("ann", "3")));
  }

  @Test
  void theFirstRefusalThatAppliesWins() {
    open(Settings.sale().userLimit(1), 1);
    granted(buy("ann"));
    refused(SOLD_OUT, buy("bob"));
    refused(USER_LIMIT, a.claim(phone("ann", "2")));
    // The view knows that bob has no claim, and must still put his limit before the stock.
    refused(USER_LIMIT, a.claim(phone("bob").withQuantity(2)));
    a.pause(NONE);
    refused(PAUSED, a.claim(phone("ann", "2")));
    refused(PAUSED, a.claim(phone("bob").withQuantity(2)));
    refused(KEY_REUSED, a.claim(phone("ann").withQuantity(2)));
    repeated(buy("ann"));
    fails(NOT_FOUND, () -> a.claim(ClaimRequest.of("ann", "tablet", "k")));
    fails(NOT_FOUND, () -> a.claim(ClaimRequest.of("bob", "tablet", "k")));
    a.end(NONE);
    refused(ENDED, buy("bob"));
  }

  @Test
  void aSaleOpensAtItsStartWithNoOperator() {
    open(Settings.sale().startsAt(Instant.now().plusSeconds(3_600)), 5);
    assertThat(b.get().state()).isEqualTo(CampaignState.SCHEDULED);
    assertThat(b.availability().state()).isEqualTo(CampaignState.SCHEDULED);
    refused(NOT_STARTED, buy("ann"));
    Instant start = Instant.now().plusMillis(300).truncatedTo(ChronoUnit.MILLIS);
    a.edit(settings -> settings.toBuilder().startsAt(start).build(), NONE);
    eventually(() -> assertThat(outcome(buy("ann"))).isNotEqualTo("not_started"));
    assertThat(repeated(buy("ann")).createdAt()).isAfterOrEqualTo(start);
    assertThat(b.get().state()).isEqualTo(CampaignState.OPEN);
  }

  @Test
  void nothingIsGrantedFromTheEndOnAndTheEndIsWrittenOnce() {
    open(1_000_000);
    granted(buy("ann"));
    Instant end = Soon.end(a, 400);
    AtomicInteger wave = new AtomicInteger();
    Await.until(
        "a whole wave is too late",
        () ->
            Crowd.buyers("w" + wave.incrementAndGet(), 10, "phone", a, b)
                .outcomes()
                .equals(Map.of("ended", 10)));
    List<Event> events = feed(b);
    Event last = events.get(events.size() - 1);
    assertThat(events).filteredOn(e -> e.type().equals("campaign.ended")).containsExactly(last);
    assertThat(last.note().role()).isEqualTo(Role.SYSTEM);
    assertThat(last.at()).isAfterOrEqualTo(end);
    assertThat(everyPage(b::claims, Query.all().withLimit(1_000)))
        .filteredOn(claim -> !claim.user().equals("ann"))
        .allMatch(claim -> claim.createdAt().isBefore(end));
    assertThat(repeated(b.claim(phone("ann"))).user()).isEqualTo("ann");
  }

  @Test
  void usersAreComparedByteForByte() {
    open(Settings.sale().userLimit(1), 20);
    List<String> users =
        List.of(
            "Bob",
            "bob",
            "böb",
            "bo\u0308b",
            "鲍勃😀",
            "鲍勃😁",
            "b ob",
            "'; DROP TABLE x; --",
            "a\\",
            "{x}%_?",
            "😀".repeat(32));
    users.forEach(user -> granted(buy(user)));
    for (String user : users) {
      refused(USER_LIMIT, b.claim(phone(user, "2")));
      assertThat(b.claims(Query.all().withUser(user)).items())
          .extracting(Claim::user)
          .containsExactly(user);
    }
  }

  @Test
  void idsOfCampaignsAndItemsAreCaseSensitive() {
    open(Settings.sale(), ItemSpec.of("phone", 1), ItemSpec.of("Phone", 2));
    String upper = id.toUpperCase(Locale.ROOT);
    assertThat(
            nodeA
                .create(upper, Settings.sale().build(), List.of(ItemSpec.of("phone", 7)))
                .repeated())
        .isFalse();
    granted(a.claim(ClaimRequest.of("ann", "Phone", "k")));
    granted(nodeB.sale(upper).claim(phone("ann")));
    assertPhones(1, 0, 0);
    assertCounts(item(b, "Phone"), 1, 0, 1);
    assertCounts(item(nodeA.sale(upper), "phone"), 6, 0, 1);
  }

  @Test
  void theLargestStockAndQuantityAreCountedExactly() {
    open(1_000_000_000_000L);
    Crowd crowd =
        Crowd.of(2_200, i -> either(i).claimAsync(phone("ann", "k" + i).withQuantity(1_000_000)));
    assertThat(crowd.outcomes()).isEqualTo(Map.of("granted", 2_200));
    assertPhones(997_800_000_000L, 0, 2_200_000_000L);
  }

  @Test
  void aBadCommandFailsAloneInItsBatch() {
    open(500);
    Crowd crowd =
        Crowd.of(
            300,
            i ->
                switch (i % 3) {
                  case 0 -> a.claimAsync(ClaimRequest.of("u" + i, "tablet", "k"));
                  case 1 -> a.confirmAsync(ConfirmRequest.of("999999"));
                  default -> a.claimAsync(phone("u" + i));
                });
    assertThat(crowd.outcomes()).isEqualTo(Map.of("granted", 100, "not_found", 200));
    assertPhones(400, 0, 100);
  }

  @Test
  void whatIsUnknownIsNamed() {
    open(1);
    assertThat(fails(NOT_FOUND, () -> a.claim(ClaimRequest.of("ann", "tablet", "k"))))
        .hasMessageContaining("tablet");
    Sale unknown = nodeA.sale("nowhere");
    assertThat(fails(NOT_FOUND, () -> unknown.claim(phone("ann")))).hasMessageContaining("nowhere");
    fails(NOT_FOUND, unknown::get);
    fails(NOT_FOUND, unknown::availability);
    fails(NOT_FOUND, unknown::audit);
    fails(NOT_FOUND, unknown::delete);
    fails(NOT_FOUND, () -> unknown.pause(NONE));
    fails(NOT_FOUND, () -> unknown.claims(Query.all()));
    fails(NOT_FOUND, () -> unknown.events(0, 10));
    fails(INVALID, () -> nodeA.sale("no such id").get());
  }

  @Test
  void aCampaignAskedForBeforeItExistedSellsOnceCreated() {
    fails(NOT_FOUND, () -> buy("ann"));
    fails(NOT_FOUND, () -> b.claim(phone("bob")));
    open(2);
    granted(buy("ann"));
    eventually(() -> granted(b.claim(phone("bob"))));
  }
}
