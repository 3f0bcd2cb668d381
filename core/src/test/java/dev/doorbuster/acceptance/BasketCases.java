package dev.doorbuster.acceptance;

import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.everyPage;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.outcome;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.Basket;
import dev.doorbuster.BasketAccepted;
import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Event;
import dev.doorbuster.Granted;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Query;
import dev.doorbuster.Refund;
import dev.doorbuster.RefundResult;
import dev.doorbuster.Refunded;
import dev.doorbuster.Refused;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Answers;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Baskets, part refunds and extensions. */
abstract class BasketCases extends Cases {
  BasketCases(Rig rig) {
    super(rig);
  }

  /** Each line is an item, with its quantity after a star if that is not 1. */
  static BasketRequest basket(String user, String... lines) {
    return BasketRequest.of(
        user,
        Stream.of(lines)
            .map(line -> line.split("\\*", -1))
            .map(
                parts ->
                    new BasketRequest.Line(
                        parts[0], parts.length == 1 ? 1 : Long.parseLong(parts[1])))
            .toList(),
        "k");
  }

  static Basket accepted(BasketResult result) {
    assertThat(result).isInstanceOf(BasketAccepted.class);
    return ((BasketAccepted) result).basket();
  }

  private void openThree(Settings.Builder settings, long stock) {
    open(
        settings,
        ItemSpec.of("phone", stock),
        ItemSpec.of("case/黑", stock),
        ItemSpec.of("cable", stock));
  }

  @Test
  void linesOfOneItemAreAddedTogetherAgainstStockAndLimits() {
    open(
        Settings.sale().limits(List.of(Limit.of("few", 5).withTag("t"))),
        ItemSpec.of("phone", 4),
        ItemSpec.of("x", 9).withTags(List.of("t")),
        ItemSpec.of("y", 9).withTags(List.of("t")));

    assertThat(
            refused(Code.SOLD_OUT, a.claimBasket(basket("ann", "phone*3", "x", "phone*3"))).lines())
        .extracting(Refused::item)
        .containsExactly("phone");
    assertThat(refused(Code.USER_LIMIT, a.claimBasket(basket("ann", "x*3", "x*3"))).limit())
        .isEqualTo("few");
    assertThat(
            refused(Code.USER_LIMIT, b.claimBasket(basket("ann", "phone*5", "x*3", "y*3"))).lines())
        .extracting(Refused::item, Refused::code)
        .containsExactly(
            tuple("x", Code.USER_LIMIT),
            tuple("y", Code.USER_LIMIT),
            tuple("phone", Code.SOLD_OUT));
    assertThat(b.get().items()).extracting(Item::claims).containsOnly(0L);
  }

  @Test
  void racingBasketsInAnyOrderSellEverySet() {
    openThree(Settings.sale(), 20);
    List<CompletableFuture<BasketResult>> results = new ArrayList<>();
    Random random = new Random(1);
    for (int i = 0; i < 60; i++) {
      List<String> lines = new ArrayList<>(List.of("phone", "case/黑", "cable"));
      Collections.shuffle(lines, random);
      results.add(
          either(i)
              .claimBasketAsync(basket("u" + i, lines.toArray(String[]::new)))
              .toCompletableFuture());
    }

    assertThat(
            results.stream().map(CompletableFuture::join).filter(BasketAccepted.class::isInstance))
        .hasSize(20);
    assertThat(b.get().items()).extracting(Item::sold).containsOnly(20L);
  }

  @Test
  void aWinnerRepeatsAfterTheSellOutAndANewcomerIsRefusedFromMemory() {
    openThree(Settings.sale(), 1);
    Basket won = accepted(a.claimBasket(basket("ann", "phone", "cable")));

    BasketAccepted again = (BasketAccepted) b.claimBasket(basket("ann", "cable", "phone"));

    assertThat(again.repeated()).isTrue();
    assertThat(again.basket()).isEqualTo(won).isEqualTo(b.findBasket(won.id()).orElseThrow());
    assertThat(won.claims())
        .extracting(Claim::basket, Claim::key)
        .containsOnly(tuple(won.id(), "k"));
    assertThat(b.claims(Query.all().withUser("ann").withKey("k")).items()).isEqualTo(won.claims());
    assertThat(b.findBasket(won.claims().get(0).id())).isEmpty();
    refused(Code.KEY_REUSED, b.claimBasket(basket("ann", "phone")));
    refused(Code.KEY_REUSED, b.claim(phone("ann")));
    long byLedger = nodeB.campaign(id).traffic().byLedger();
    refused(Code.SOLD_OUT, b.claimBasket(basket("bob", "case/黑", "phone")));
    assertThat(nodeB.campaign(id).traffic().byLedger()).isEqualTo(byLedger);
  }

  @Test
  void aUsersOnlyBasketNeedsNoTotalsAndStillCountsUnderTheLimits() {
    open(
        Settings.sale().userLimit(4),
        ItemSpec.of("phone", 9),
        ItemSpec.of("cable", 9).withUserLimit(2L));
    String totals = "SELECT COUNT(*) FROM doorbuster_user WHERE " + rig.rows(id);
    Basket first = accepted(a.claimBasket(basket("ann", "phone", "cable*2")));
    refused(Code.USER_LIMIT, b.claim(ClaimRequest.of("ann", "cable", "k2")));
    refused(Code.USER_LIMIT, b.claim(phone("ann", "k2").withQuantity(2)));
    b.refund(first.claims().get(1).id(), new Refund(1, true), "r", NONE);
    assertThat(rig.database().queryLong(totals)).isZero();
    assertThat(b.audit().violations()).isEmpty();

    granted(a.claim(ClaimRequest.of("ann", "cable", "k2")));
    assertThat(rig.database().queryLong(totals)).isOne();
    refused(Code.USER_LIMIT, b.claim(ClaimRequest.of("ann", "cable", "k3")));
    granted(b.claim(phone("ann", "k3")));
    refused(Code.USER_LIMIT, a.claim(phone("ann", "k4")));
  }

  @Test
  void theAuditFindsABasketOverTheLimitAndTotalsThatAreMissing() {
    openThree(Settings.sale().userLimit(3), 9);
    accepted(a.claimBasket(basket("ann", "phone", "cable*2")));
    accepted(a.claimBasket(basket("bob", "phone", "cable")));
    granted(a.claim(phone("bob", "k2")));
    skipAudit();

    rig.database().execute("DELETE FROM doorbuster_user WHERE " + rig.rows(id));
    rig.database()
        .execute(
            "UPDATE doorbuster_claim SET quantity = 2 WHERE user_id = 'ann' AND " + rig.rows(id));

    assertThat(b.audit().violations())
        .contains(
            "user \"ann\" has 4, over the limit of 3",
            "user \"bob\" has several claims, and no totals");
  }

  @Test
  void confirmationsThatShareRowsAreEventsOfTheirOwnOnAnyPageAndReachOtherNodes() {
    open(
        Settings.sale().hold(LONG_HOLD),
        IntStream.range(0, 2000).mapToObj(i -> ItemSpec.of("i" + i, 1)).toArray(ItemSpec[]::new));
    List<Basket> baskets =
        IntStream.range(0, 100)
            .mapToObj(i -> accepted(a.claimBasket(basket("u" + i, "i" + i, "i" + (100 + i)))))
            .toList();
    // Node B now has only the changes to go by, to find the items that it must read again.
    granted(b.claim(ClaimRequest.of("early", "i998", "k")));

    IntStream.range(0, 100)
        .mapToObj(
            i -> {
              String basket = baskets.get(i).id();
              return i % 5 == 0
                  ? a.cancelBasketAsync(CancelRequest.of(basket))
                  : a.confirmBasketAsync(
                      ConfirmRequest.of(basket).withNote(NONE.by("till " + i % 2)));
            })
        .toList()
        .forEach(answer -> accepted(answer.toCompletableFuture().join()));
    granted(b.claim(ClaimRequest.of("late", "i999", "k")));

    assertThat(b.availability().items().stream().mapToLong(Item::sold).sum()).isEqualTo(160);
    assertThat(
            rig.database()
                .queryLong("SELECT COUNT(*) FROM doorbuster_claim_change WHERE " + rig.rows(id)))
        .isLessThanOrEqualTo(120);
    List<Event> feed = feed(b);
    assertThat(feed.subList(202, 402))
        .allSatisfy(
            event -> {
              Claim claim = (Claim) event.data();
              int i = Integer.parseInt(claim.user().substring(1));
              assertThat(event.type() + " " + event.note().actor())
                  .isEqualTo(i % 5 == 0 ? "claim.cancelled null" : "claim.confirmed till " + i % 2);
            })
        .extracting(event -> ((Claim) event.data()).id())
        .doesNotHaveDuplicates();
    for (int after = 200; after < 400; after += 7) {
      assertThat(b.events(after, 3)).isEqualTo(feed.subList(after, after + 3));
    }
  }

  @Test
  void confirmingOneLineConfirmsThoseThatWereNotCancelled() {
    openThree(Settings.sale().hold(LONG_HOLD), 1);
    Basket held = accepted(a.claimBasket(basket("ann", "phone", "case/黑", "cable")));
    cancelled(b.cancel(held.claims().get(0).id()));

    refused(Code.CLAIM_CANCELLED, a.confirm(held.claims().get(0).id()));
    granted(a.confirm(held.claims().get(2).id()));

    assertThat(accepted(b.confirmBasket(ConfirmRequest.of(held.id()))).claims())
        .extracting(Claim::state)
        .containsExactly(ClaimState.CANCELLED, ClaimState.CONFIRMED, ClaimState.CONFIRMED);
    refused(Code.CLAIM_CONFIRMED, a.cancelBasket(CancelRequest.of(held.id())));
    assertThat(accepted(a.cancelBasket(CancelRequest.of(held.id()).withRefund(true))).state())
        .isEqualTo(ClaimState.CANCELLED);
    refused(Code.CLAIM_CANCELLED, b.confirmBasket(ConfirmRequest.of(held.id())));
    fails(Code.NOT_FOUND, () -> b.confirmBasket(ConfirmRequest.of(held.claims().get(0).id())));
    assertThat(b.get().items()).extracting(Item::available).containsOnly(1L);
  }

  @Test
  void aLateConfirmationTakesAllTheLinesOrNone() {
    openThree(Settings.sale().hold(SHORT_HOLD), 1);
    Basket late = accepted(a.claimBasket(basket("ann", "phone", "cable")));
    Await.until("it has run out", () -> rig.heldInTable(id) == 0);
    holdFor(LONG_HOLD);
    Claim rival = granted(buy("bob"));
    ConfirmRequest request = ConfirmRequest.of(late.id()).withIfAvailable(true);

    refused(Code.HOLD_EXPIRED, b.confirmBasket(request));
    assertThat(Answers.item(b, "cable").sold()).isZero();

    cancelled(a.cancel(rival.id()));
    assertThat(accepted(b.confirmBasket(request)).claims())
        .extracting(Claim::state)
        .containsOnly(ClaimState.CONFIRMED);
  }

  @Test
  void anExtensionMovesTheWholeBasketUpToTheMostAndEarlierEventsStay() {
    openThree(Settings.sale().hold(LONG_HOLD).holdMax(Duration.ofHours(3)), 1);
    Basket held = accepted(a.claimBasket(basket("ann", "phone", "cable")));
    Claim line = held.claims().get(1);

    repeated(b.extend(line.id(), Duration.ofMinutes(1), NONE));
    Instant first = granted(b.extend(line.id(), Duration.ofHours(2), NONE)).expiresAt();
    Instant last = accepted(a.extendBasket(held.id(), Duration.ofDays(1), NONE)).expiresAt();

    assertThat(last).isEqualTo(line.createdAt().plus(Duration.ofHours(3)));
    assertThat(feed(b).stream().skip(1))
        .extracting(event -> ((Claim) event.data()).expiresAt())
        .containsExactly(held.expiresAt(), held.expiresAt(), first, first, last, last);
    assertThat(types(b)).endsWith("claim.extended");
  }

  @Test
  void anExtensionThatRacesTheExpiryEitherHoldsOrIsRefused() {
    open(Settings.sale().hold(Duration.ofMillis(15)), 20);
    long extended = 0;
    for (int i = 0; i < 20; i++) {
      ClaimResult result = either(i).extend(granted(buy("u" + i)).id(), LONG_HOLD, NONE);
      assertThat(outcome(result)).isIn("granted", "hold_expired");
      extended += result instanceof Granted ? 1 : 0;
    }

    assertPhones(20 - extended, extended, 0);
  }

  @Test
  void unitsAreRefundedOneByOneAndTheLastCancelsTheClaim() {
    open(Settings.sale().userLimit(3), 5);
    String claim = granted(a.claim(phone("ann").withQuantity(3))).id();

    assertThat(((Refunded) b.refund(claim, new Refund(1, true), "r1", NONE)).claim())
        .extracting(Claim::quantity, Claim::refunded, Claim::state)
        .containsExactly(3, 1, ClaimState.CONFIRMED);
    assertThat(((Refunded) a.refund(claim, new Refund(1, true), "r1", NONE)).repeated()).isTrue();
    refused(Code.KEY_REUSED, a.refund(claim, new Refund(1, false), "r1", NONE));
    refused(Code.OVER_REFUND, a.refund(claim, new Refund(3, true), "r2", NONE));
    granted(b.claim(phone("ann", "again")));
    a.refund(claim, new Refund(1, false), "r2", NONE);
    assertPhones(2, 0, 2);
    assertThat(cancelled(b.cancel(CancelRequest.of(claim).withRefund(true))).refunded())
        .isEqualTo(3);

    assertPhones(3, 0, 1);
    assertThat(types(a)).endsWith("claim.partly_refunded", "item.adjusted", "claim.refunded");
    assertThat(feed(a).stream().filter(event -> event.refund() != null))
        .extracting(Event::refund, event -> ((Claim) event.data()).refunded())
        .containsExactly(
            tuple(new Refund(1, true), 1),
            tuple(new Refund(1, false), 2),
            tuple(new Refund(1, true), 3));
    assertThat(nodeB.campaign(id).userHistory(Query.all().withUser("ann").withLimit(2)).items())
        .extracting(Event::type)
        .containsExactly("claim.refunded", "claim.partly_refunded");
    assertThat(everyPage(nodeB.campaign(id)::userHistory, Query.all().withLimit(1))).hasSize(3);
    assertThat(nodeB.campaign(id).userHistory(Query.all().withUser("bob")).items()).isEmpty();
  }

  @Test
  void ofTwoRefundsForTheLastUnitOneWins() {
    open(Settings.sale().hold(LONG_HOLD), 1);
    String claim = granted(buy("ann")).id();
    refused(Code.NOT_CONFIRMED, a.refund(claim, new Refund(1, true), "r", NONE));
    granted(a.confirm(claim));

    List<CompletionStage<RefundResult>> results =
        List.of(
            a.refundAsync(claim, new Refund(1, true), "r1", NONE),
            b.refundAsync(claim, new Refund(1, true), "r2", NONE));

    assertThat(results)
        .extracting(
            result ->
                result.toCompletableFuture().join() instanceof Refused no
                    ? no.code().wireName()
                    : "refunded")
        .containsExactlyInAnyOrder("refunded", "over_refund");
    assertPhones(1, 0, 0);
  }
}
