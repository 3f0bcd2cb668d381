package dev.doorbuster.acceptance;

import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.drawn;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Basket;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.CodeCounts;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawnBatch;
import dev.doorbuster.Entered;
import dev.doorbuster.Entry;
import dev.doorbuster.Event;
import dev.doorbuster.Guarantee;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Query;
import dev.doorbuster.Refund;
import dev.doorbuster.Refunded;
import dev.doorbuster.Saved;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Answers;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Proofs;
import dev.doorbuster.rig.Rig;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Items whose units are codes. */
abstract class CodeCases extends Cases {
  private static final ItemSpec CARD = ItemSpec.of("card", 0).withCodes(true);

  CodeCases(Rig rig) {
    super(rig);
  }

  private static List<String> codes(int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> "SECRET-" + i).toList();
  }

  private CodeCounts load(String item, List<String> codes) {
    return a.addCodes(item, codes, UUID.randomUUID().toString(), NONE).value();
  }

  private void openCards(Settings.Builder settings, int count) {
    open(settings, CARD, ItemSpec.of("phone", 5));
    load("card", codes(0, count));
  }

  private static ClaimRequest card(String user) {
    return ClaimRequest.of(user, "card", "k");
  }

  private void assertCards(long available, long held, long sold) {
    Answers.assertCounts(Answers.item(b, "card"), available, held, sold);
  }

  @Test
  void aConfirmationTakesTheOldestAndEveryRepeatAndReadShowsThem() {
    openCards(Settings.sale().hold(LONG_HOLD), 5);
    Claim ann = granted(a.claim(card("ann").withQuantity(2)));
    Claim bob = granted(a.claim(card("bob")));
    assertThat(ann.codes()).isEmpty();

    assertThat(granted(b.confirm(bob.id())).codes()).isEqualTo(codes(0, 1));
    Claim paid = granted(a.confirm(ann.id()));

    assertThat(paid.codes()).isEqualTo(codes(1, 3));
    assertThat(
            List.of(
                repeated(b.confirm(ann.id())),
                repeated(b.claim(card("ann").withQuantity(2))),
                b.findClaim(ann.id()).orElseThrow(),
                b.claims(Query.all()).items().get(0),
                nodeB.user("ann", Query.all().withCampaigns(List.of(id))).claims().get(0)))
        .containsOnly(paid);
    assertThat(paid.toString()).doesNotContain("SECRET");
    assertThat(feed(b))
        .filteredOn(event -> event.data() instanceof Claim)
        .hasSize(4)
        .allMatch(event -> ((Claim) event.data()).codes().isEmpty());
  }

  @Test
  void anExpiryBurnsNoneAndALateConfirmationTakesTheNext() {
    openCards(Settings.sale().hold(SHORT_HOLD), 2);
    Claim late = granted(a.claim(card("ann")));
    Await.pass(late.expiresAt());
    holdFor(null);

    assertThat(granted(b.claim(card("bob"))).codes()).isEqualTo(codes(0, 1));
    assertThat(granted(b.confirm(ConfirmRequest.of(late.id()).withIfAvailable(true))).codes())
        .isEqualTo(codes(1, 2));
  }

  @Test
  void aBasketAndAnOfferHaveCodesToo() {
    openCards(Settings.sale().hold(LONG_HOLD).waitlist(true), 2);
    Basket basket =
        BasketCases.accepted(a.claimBasket(BasketCases.basket("ann", "phone", "card*2")));
    Entry entry = ((Entered) b.enter(card("bob"))).entry();
    Basket paid = BasketCases.accepted(b.confirmBasket(ConfirmRequest.of(basket.id())));
    assertThat(paid.claims()).extracting(Claim::codes).containsExactly(List.of(), codes(0, 2));
    assertThat(a.findBasket(basket.id())).contains(paid);

    load("card", codes(2, 3));
    Await.until("the offer", () -> b.findEntry(entry.id()).orElseThrow().claim() != null);
    granted(b.confirm(b.findEntry(entry.id()).orElseThrow().claim().id()));

    assertThat(a.findEntry(entry.id()).orElseThrow().claim().codes()).isEqualTo(codes(2, 3));
    assertThat(((Entered) a.enter(card("bob"))).entry().claim().codes()).isEqualTo(codes(2, 3));
  }

  @Test
  void aRefundedCodeNeverGoesOnSaleAgain() {
    openCards(Settings.sale(), 3);
    Claim claim = granted(a.claim(card("ann").withQuantity(3)));

    a.refund(claim.id(), new Refund(1, true), "r", NONE);
    assertThat(((Refunded) b.refund(claim.id(), new Refund(1, true), "r", NONE)).repeated())
        .isTrue();
    assertThat(cancelled(b.cancel(CancelRequest.of(claim.id()).withRefund(true))).codes())
        .isEqualTo(codes(0, 3));

    assertCards(0, 0, 0);
    assertThat(load("card", codes(0, 3)).duplicates()).isEqualTo(3);
    refused(Code.SOLD_OUT, a.claim(card("bob")));
    assertThat(feed(a).stream().map(Event::refund).filter(Objects::nonNull))
        .containsExactly(new Refund(1, false), new Refund(2, false));
  }

  @Test
  void aWheelGivesEachCodeOnceAndItsProofShowsNone() {
    open(
        Settings.draw().fallback("coupon").guarantee(new Guarantee(2, "card")),
        CARD.withProbability(new BigDecimal("0.1")),
        ItemSpec.of("coupon", 0).withCodes(true));
    load("card", codes(0, 3));
    load("coupon", codes(3, 15));
    Lottery wheel = nodeA.lottery(id);
    Claim first = drawn(wheel.draw(DrawRequest.of("ann", "first"))).claim();
    cancelled(a.cancel(CancelRequest.of(first.id()).withRefund(true)));

    List<String> won = new ArrayList<>(first.codes());
    for (String key : List.of("1", "2", "3")) {
      List<Draw> draws = ((DrawnBatch) wheel.drawBatch(DrawRequest.of("bob", key), 10)).draws();
      assertThat(((DrawnBatch) nodeB.lottery(id).drawBatch(DrawRequest.of("bob", key), 10)).draws())
          .isEqualTo(draws);
      draws.stream()
          .filter(draw -> draw.claim() != null)
          .forEach(draw -> won.addAll(draw.claim().codes()));
    }

    assertThat(won).containsExactlyInAnyOrderElementsOf(codes(0, 15));
    assertThat(wheel.draws(Query.all()).items().get(0).claim().codes()).isEqualTo(first.codes());
    wheel.end(NONE);
    assertThat(Proofs.holding(wheel::writeProof)).noneMatch(line -> line.contains("SECRET"));
  }

  @Test
  void codesAreKeptExactlyAndAreUniqueInTheCampaign() {
    open(Settings.sale(), CARD, ItemSpec.of("other", 0).withCodes(true));
    List<String> odd =
        List.of(
            "007",
            "7",
            "ab",
            "AB",
            "ab ",
            "a  b",
            "é",
            "e\u0301",
            "'; --\\",
            "卡\n密😀",
            "界".repeat(170) + "xx");

    assertThat(load("card", Stream.concat(odd.stream(), odd.stream()).toList()))
        .extracting(CodeCounts::added, CodeCounts::duplicates)
        .containsExactly(11L, 11L);

    assertThat(load("other", odd).added()).isZero();
    assertThat(granted(b.claim(card("ann").withQuantity(11))).codes()).isEqualTo(odd);
  }

  @Test
  void aLoadIsAllOrNoneAndOnceForItsKey() {
    open(Settings.sale(), CARD);
    for (String bad : List.of("", "SECRET\0", "SECRET\ud800", "SECRET".repeat(86))) {
      List<String> file = Stream.concat(codes(0, 2500).stream(), Stream.of(bad)).toList();
      assertThat(fails(Code.INVALID, () -> load("card", file)).getMessage())
          .startsWith("codes[2500]")
          .doesNotContain("SECRET");
    }
    assertCards(0, 0, 0);

    assertThat(a.addCodes("card", codes(0, 2500), "k", NONE).repeated()).isFalse();
    Saved<CodeCounts> again = b.addCodes("card", codes(0, 2500), "k", NONE);

    assertThat(again.repeated()).isTrue();
    assertThat(again.value().added()).isEqualTo(2500);
    fails(Code.KEY_REUSED, () -> b.addCodes("card", codes(1, 2501), "k", NONE));
    assertThat(types(b)).containsExactly("campaign.created", "item.adjusted");
  }

  /** Breaks off in its second reading, once the first part has been stored. */
  private void breakOffLoad(List<String> codes) {
    AtomicInteger read = new AtomicInteger();
    Iterable<String> breaking =
        () ->
            codes.stream()
                .peek(
                    code -> {
                      if (read.incrementAndGet() > codes.size() + 2100)
                        throw new IllegalStateException("broken off");
                    })
                .iterator();
    assertThatIllegalStateException()
        .isThrownBy(() -> a.addCodes("card", breaking, "broken", NONE));
  }

  @Test
  void aLoadThatBreaksOffSellsNothingAndItsRepeatGoesOn() {
    openCards(Settings.sale(), 1);
    breakOffLoad(codes(0, 2500));

    assertThat(b.audit().violations()).isEmpty();
    assertThat(b.withdrawCodes("card", codes(5, 9), "w", NONE).value()).isEmpty();
    assertThat(granted(b.claim(card("ann"))).codes()).isEqualTo(codes(0, 1));
    refused(Code.SOLD_OUT, b.claim(card("bob")));

    assertThat(b.addCodes("card", codes(0, 2500), "broken", NONE).value().added()).isEqualTo(2499);
    assertThat(granted(b.claim(card("bob"))).codes()).isEqualTo(codes(1, 2));
  }

  @Test
  void anotherLoadClearsAnAbandonedOneAway() {
    openCards(Settings.sale(), 1);
    breakOffLoad(codes(0, 2500));
    rig.database()
        .execute(
            "UPDATE doorbuster_campaign SET extras = REPLACE(extras, '\"at\":1', '\"at\":') WHERE "
                + rig.rows(id));

    assertThat(load("card", codes(10, 12)).added()).isEqualTo(2);

    assertThat(granted(b.claim(card("ann").withQuantity(3))).codes())
        .containsExactly("SECRET-0", "SECRET-10", "SECRET-11");
  }

  @Test
  void aWithdrawalTakesOnlyUnusedCodesThatNoHoldNeeds() {
    openCards(Settings.sale().hold(LONG_HOLD), 8);
    a.confirm(granted(a.claim(card("ann"))).id());
    Claim held = granted(a.claim(card("bob").withQuantity(2)));

    assertThat(
            a.withdrawCodes("card", List.of("SECRET-0", "SECRET-7", "SECRET-2", "none"), "w1", NONE)
                .value())
        .containsExactly("SECRET-2", "SECRET-7");
    Saved<List<String>> next = a.withdrawCodes("card", 9, "w2", NONE);

    assertThat(next.value()).containsExactly("SECRET-1", "SECRET-3", "SECRET-4");
    assertThat(b.withdrawCodes("card", 9, "w2", NONE))
        .returns(true, Saved::repeated)
        .returns(next.value(), Saved::value);
    fails(Code.KEY_REUSED, () -> b.withdrawCodes("card", 8, "w2", NONE));
    assertThat(granted(b.confirm(held.id())).codes()).isEqualTo(codes(5, 7));
    assertThat(load("card", codes(0, 9)).added()).isEqualTo(1);
    a.addItems(List.of(ItemSpec.of("other", 0).withCodes(true)), NONE);
    assertThat(load("other", codes(0, 9)).added()).isEqualTo(5);
    a.end(NONE);
    assertThat(b.withdrawCodes("card", 9, "w3", NONE).value()).isEqualTo(codes(8, 9));
  }

  @Test
  void nothingButCodesChangesTheStock() {
    fails(
        Code.INVALID, () -> nodeA.create(id, Settings.sale().build(), List.of(CARD.withStock(5))));
    openCards(Settings.sale(), 200);

    assertThat(a.addItems(List.of(CARD), NONE).repeated()).isTrue();
    fails(Code.INVALID, () -> a.addItems(List.of(ItemSpec.of("new", 1).withCodes(true)), NONE));
    fails(Code.INVALID, () -> a.adjust(AdjustmentRequest.delta("card", 1, "k")));
    fails(Code.INVALID, () -> a.editItem("card", item -> item.withCodes(false), NONE));
    fails(Code.INVALID, () -> a.editItem("phone", item -> item.withCodes(true), NONE));
    fails(Code.INVALID, () -> load("phone", codes(0, 1)));
    fails(
        Code.INVALID,
        () -> a.importClaims(List.of(ImportedClaim.of(1, "ann", "card", "k", 1)), NONE));
    fails(Code.INVALID, () -> a.claim(card("ann").withQuantity(101)));
    fails(Code.IN_USE, () -> a.removeItem("card", NONE));
    assertCards(200, 0, 0);
  }

  @Test
  void aCrowdOnTwoNodesSharesNoCodeWhileMoreAreLoaded() {
    openCards(Settings.sale(), 150);
    CompletableFuture<CodeCounts> more =
        CompletableFuture.supplyAsync(() -> b.addCodes("card", codes(100, 200), "b", NONE).value());
    List<CompletableFuture<ClaimResult>> crowd =
        IntStream.range(0, 150)
            .mapToObj(i -> either(i).claimAsync(card("u" + i)).toCompletableFuture())
            .toList();

    assertThat(load("card", codes(150, 250)).added() + more.join().added()).isEqualTo(100);
    assertThat(crowd.stream().flatMap(call -> granted(call.join()).codes().stream()))
        .containsExactlyInAnyOrderElementsOf(codes(0, 150));
  }

  @Test
  void theAuditCountsCodes() {
    openCards(Settings.sale(), 3);
    granted(a.claim(card("ann")));
    skipAudit();

    rig.database().execute("DELETE FROM doorbuster_code_given WHERE " + rig.rows(id));
    rig.database()
        .execute("UPDATE doorbuster_code SET digest = 1, code = 'SECRET' WHERE " + rig.rows(id));

    assertThat(b.audit().violations())
        .containsExactly(
            "item \"card\" has 3 unused codes for 2 unsold units",
            "item \"card\" has given 0 codes for 1 units that were confirmed",
            "claim 3 has 0 codes for 1 confirmed units",
            "1 codes are stored more than once");
  }
}
