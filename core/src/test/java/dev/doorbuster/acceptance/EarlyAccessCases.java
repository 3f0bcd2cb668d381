package dev.doorbuster.acceptance;

import static dev.doorbuster.acceptance.BasketCases.accepted;
import static dev.doorbuster.acceptance.BasketCases.basket;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Basket;
import dev.doorbuster.BasketChange;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.Entered;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryResult;
import dev.doorbuster.EntryState;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Query;
import dev.doorbuster.Raffle;
import dev.doorbuster.Refused;
import dev.doorbuster.Room;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Rig;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Early access, and how often a person can enter. */
abstract class EarlyAccessCases extends Cases {
  private static final Instant START = Instant.parse("2999-01-01T00:00:00Z");
  private static final Instant PAST = Instant.parse("2020-01-01T00:00:00Z");

  EarlyAccessCases(Rig rig) {
    super(rig);
  }

  private static Settings.Builder presale() {
    return Settings.sale()
        .hold(LONG_HOLD)
        .startsAt(START)
        .earlyAccess(Map.of("gold", PAST, "member", START.minusSeconds(60)));
  }

  @Test
  void onlyATierWhoseStartHasComeIsServed() {
    open(
        presale().stockEdits(StockEdits.PAUSED_ONLY),
        ItemSpec.of("phone", 3),
        ItemSpec.of("case", 3).withStartsAt(START.plusSeconds(1)));

    granted(a.claim(phone("ann").withTier("gold")));
    Basket basket = accepted(b.claimBasket(basket("bob", "phone").withTier("gold")));
    accepted(
        a.changeBasket(BasketChange.of(basket.id(), basket("bob", "phone*2").lines(), "more")));

    for (String tier : Arrays.asList("member", "unknown", null)) {
      refused(Code.NOT_STARTED, b.claim(phone("ann", "again").withTier(tier)));
      refused(Code.NOT_STARTED, a.claimBasket(basket("cy", "phone").withTier(tier)));
    }
    repeated(b.claim(phone("ann")));
    refused(Code.NOT_STARTED, a.claim(ClaimRequest.of("cy", "case", "k").withTier("gold")));
    fails(Code.NOT_PAUSED, () -> a.adjust(AdjustmentRequest.delta("phone", 1, "k")));
    assertThat(b.get())
        .returns(CampaignState.SCHEDULED, Campaign::state)
        .extracting(it -> it.settings().earlyAccess())
        .isEqualTo(presale().build().earlyAccess());
    a.pause(NONE);
    refused(Code.PAUSED, a.claim(phone("cy").withTier("gold")));
  }

  @Test
  void theViewRefusesEarlyCallersFromMemory() {
    open(presale(), 1);
    granted(a.claim(phone("ann").withTier("gold")));
    AtomicInteger users = new AtomicInteger();

    Map.of("member", Code.NOT_STARTED, "gold", Code.SOLD_OUT)
        .forEach(
            (tier, code) ->
                Await.until(
                    "a refusal by the view",
                    () -> {
                      long before = nodeA.campaign(id).traffic().byView();
                      refused(code, a.claim(phone("u" + users.incrementAndGet()).withTier(tier)));
                      return nodeA.campaign(id).traffic().byView() > before;
                    }));
  }

  @Test
  void earlyBuyersNeedNoPassAndComeBeforeAWaitingList() {
    open(presale().waitlist(true).room(Room.perMinute(60)), 2);
    assertThat(entered("bob", "phone").state()).isEqualTo(EntryState.WAITING);

    granted(a.claim(phone("ann").withTier("gold")));

    assertPhones(1, 1, 0);
  }

  @Test
  void aTierStartsBeforeTheSale() {
    fails(Code.INVALID, () -> presale().startsAt(null).build());
    fails(Code.INVALID, () -> presale().startsAt(START.minusSeconds(60)).build());
    fails(
        Code.INVALID,
        () -> Settings.draw().startsAt(START).earlyAccess(Map.of("gold", PAST)).build());
    fails(
        Code.INVALID,
        () ->
            presale()
                .earlyAccess(
                    IntStream.range(0, 9)
                        .boxed()
                        .collect(Collectors.toMap(i -> "t" + i, i -> PAST))));
  }

  private Entry entered(String user, String item) {
    return ((Entered) a.enter(ClaimRequest.of(user, item, item))).entry();
  }

  private void openSizes(Settings.Builder settings) {
    open(
        settings.hold(LONG_HOLD),
        IntStream.range(0, 8).mapToObj(size -> ItemSpec.of("" + size, 0)).toArray(ItemSpec[]::new));
  }

  @Test
  void onePersonEntersOneSizeOfARaffleHoweverTheyRace() {
    openSizes(Settings.sale().entriesPerUser(1).raffle(new Raffle(START, null)));

    List<CompletableFuture<EntryResult>> tries =
        IntStream.range(0, 8)
            .mapToObj(
                size ->
                    either(size)
                        .enterAsync(ClaimRequest.of("ann", "" + size, "k" + size), 1)
                        .toCompletableFuture())
            .toList();

    assertThat(tries.stream().map(CompletableFuture::join))
        .filteredOn(Refused.class::isInstance)
        .hasSize(7)
        .allSatisfy(result -> refused(Code.ALREADY_ENTERED, result));
    assertThat(entered("bob", "0").position()).isNull();
  }

  @Test
  void anEntryThatNoLongerWaitsMakesRoom() {
    openSizes(Settings.sale().entriesPerUser(2).waitlist(true));
    Entry first = entered("ann", "0");
    entered("ann", "1");
    refused(Code.ALREADY_ENTERED, b.enter(ClaimRequest.of("ann", "2", "2")));

    a.withdraw(first.id(), NONE);
    entered("ann", "2");
    a.adjust(AdjustmentRequest.delta("1", 1, "k"));
    entered("ann", "3");

    refused(Code.ALREADY_ENTERED, b.enter(ClaimRequest.of("ann", "4", "4")));
  }

  @Test
  void enteringAndAUsersListsGiveThePosition() {
    openSizes(Settings.sale().waitlist(true));
    Entry ann = entered("ann", "0");
    assertThat(List.of(ann, entered("bob", "0"), entered("cy", "0"), entered("bob", "0")))
        .extracting(Entry::position)
        .containsExactly(1L, 2L, 3L, 2L);

    b.withdraw(ann.id(), NONE);

    assertThat(
            List.of(
                entered("bob", "0"),
                b.entries(Query.all().withUser("bob")).items().get(0),
                nodeB.user("bob", Query.all().withCampaigns(List.of(id))).entries().get(0)))
        .extracting(Entry::position)
        .containsOnly(1L);
  }
}
