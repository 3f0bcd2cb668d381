package dev.doorbuster.acceptance;

import static dev.doorbuster.rig.Answers.drawn;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawnBatch;
import dev.doorbuster.Guarantee;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Lottery;
import dev.doorbuster.OddsEdits;
import dev.doorbuster.Refund;
import dev.doorbuster.Refunded;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Proofs;
import dev.doorbuster.rig.Rig;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Wheels with tiers, a guarantee, releases, batches and edits. The proof of each must hold. */
abstract class WheelCases extends Cases {
  private final Lottery wheelA = nodeA.lottery(id);
  private final Lottery wheelB = nodeB.lottery(id);
  private int keys;

  WheelCases(Rig rig) {
    super(rig);
  }

  @AfterEach
  void theProofHolds() {
    a.end(NONE);
    assertThat(Proofs.version(Proofs.holding(wheelB::writeProof))).isEqualTo(2);
  }

  private static ItemSpec prize(String id, long stock, String probability) {
    return ItemSpec.of(id, stock).withProbability(new BigDecimal(probability));
  }

  private Draw draw(String user, String tier) {
    return drawn(
        (++keys % 2 == 0 ? wheelA : wheelB).draw(DrawRequest.of(user, "k" + keys).withTier(tier)));
  }

  private List<String> prizes(String user, int draws) {
    return IntStream.range(0, draws).mapToObj(i -> draw(user, null).prize()).toList();
  }

  private void edit(UnaryOperator<Settings.Builder> change) {
    a.edit(settings -> change.apply(settings.toBuilder()).build(), NONE);
  }

  private void setOdds(String item, String probability) {
    a.editItem(item, spec -> spec.withProbability(new BigDecimal(probability)), NONE);
  }

  @Test
  void aGuaranteeThatHasRunOutGivesTheFallbackAndStaysOwed() {
    open(
        Settings.draw().fallback("coupon").guarantee(new Guarantee(2, "mug")),
        ItemSpec.of("mug", 1),
        ItemSpec.of("coupon", 99));
    assertThat(prizes("ann", 4)).containsExactly("coupon", "coupon", "mug", "coupon");
    assertThat(prizes("bo", 4)).containsOnly("coupon");

    a.adjust(AdjustmentRequest.delta("mug", 5, "more"));

    assertThat(prizes("bo", 2)).containsExactly("mug", "coupon");
    assertThat(prizes("ann", 2)).containsExactly("coupon", "mug");
  }

  @Test
  void tenAtOnceGiveWhatTenSinglyDoAndRepeatAsAWhole() {
    open(
        Settings.draw()
            .chancesTotal(19)
            .fallback("coupon")
            .guarantee(new Guarantee(2, "mug"))
            .limits(List.of(Limit.of("wins", 4))),
        prize("phone", 99, "1").withUserLimit(2),
        ItemSpec.of("mug", 99),
        ItemSpec.of("coupon", 99).withUserLimit(5));
    DrawRequest request = DrawRequest.of("ann", "ten");

    DrawnBatch ten = (DrawnBatch) wheelA.drawBatch(request, 10);

    assertThat(ten.draws().stream().map(Draw::prize).toList())
        .containsExactly(
            "phone", "phone", "coupon", "coupon", "mug", "coupon", "coupon", "mug", "coupon", null)
        .isEqualTo(prizes("bo", 10));
    assertThat(ten.draws())
        .extracting(Draw::createdAt)
        .containsOnly(ten.draws().get(0).createdAt());
    DrawnBatch again = (DrawnBatch) wheelB.drawBatch(request, 10);
    assertThat(again.repeated()).isTrue();
    assertThat(again.draws()).isEqualTo(ten.draws());
    refused(Code.KEY_REUSED, wheelB.drawBatch(request, 9));
    refused(Code.KEY_REUSED, wheelB.draw(request));
    refused(Code.NO_CHANCES, wheelB.drawBatch(DrawRequest.of("ann", "ten more"), 10));
    assertThat(wheelB.chances("ann").left()).isEqualTo(9);
  }

  @Test
  void aTierHasItsOwnOddsWhichSumToAtMostOne() {
    open(
        Settings.draw().tiers(List.of("vip", "gold")),
        prize("mug", 9, "1").withTiers(Map.of("vip", BigDecimal.ZERO)),
        ItemSpec.of("phone", 9).withTiers(Map.of("vip", BigDecimal.ONE)));
    assertThat(
            fails(
                Code.INVALID,
                () ->
                    a.addItems(
                        List.of(
                            ItemSpec.of("pen", 1).withTiers(Map.of("gold", new BigDecimal("0.1")))),
                        NONE)))
        .hasMessageContainingAll("\"gold\"", "1.1");

    assertThat(draw("ann", "vip"))
        .extracting(Draw::prize, Draw::tier)
        .containsExactly("phone", "vip");
    assertThat(draw("ann", "gold").prize()).isEqualTo("mug");
    assertThat(draw("ann", null).prize()).isEqualTo("mug");
    fails(Code.INVALID, () -> draw("ann", "silver"));
    fails(Code.ODDS_FIXED, () -> a.editItem("phone", spec -> spec.withTiers(Map.of()), NONE));
  }

  @Test
  void aWheelOnWhichNothingCouldBeWonIsNotTrapped() {
    open(Settings.draw(), ItemSpec.of("mug", 9));
    assertThat(prizes("ann", 2)).containsOnlyNulls();

    a.addItems(List.of(ItemSpec.of("coupon", 9)), NONE);
    edit(settings -> settings.fallback("coupon"));
    edit(settings -> settings.guarantee(new Guarantee(3, "mug")));

    assertThat(prizes("ann", 2)).containsExactly("coupon", "mug");
    fails(Code.ODDS_FIXED, () -> setOdds("mug", "1"));
  }

  @Test
  void oddsThatAreGivenToABlankWheelNeedVersionTwo() {
    open(Settings.draw(), ItemSpec.of("mug", 9));
    assertThat(prizes("ann", 1)).containsOnlyNulls();
    setOdds("mug", "1");
    assertThat(prizes("ann", 1)).containsExactly("mug");
  }

  @Test
  void oddsAndPrizesAreEditedOnlyWhilePaused() {
    open(
        Settings.draw().oddsEdits(OddsEdits.PAUSED_ONLY),
        prize("mug", 9, "1"),
        ItemSpec.of("pen", 9));
    assertThat(prizes("ann", 1)).containsExactly("mug");
    fails(Code.NOT_PAUSED, () -> setOdds("mug", "0"));
    fails(Code.NOT_PAUSED, () -> a.removeItem("pen", NONE));

    a.pause(NONE);
    setOdds("mug", "0");
    a.removeItem("pen", NONE);
    a.addItems(List.of(prize("phone", 9, "1")), NONE);
    fails(Code.ODDS_FIXED, () -> edit(settings -> settings.fallback("mug")));
    a.resume(NONE);

    Await.eventually(() -> assertThat(prizes("ann", 1)).containsExactly("phone"));
  }

  @Test
  void aWheelThatIsMadeBlankStaysFixed() {
    open(Settings.draw().oddsEdits(OddsEdits.PAUSED_ONLY), prize("mug", 0, "1"));
    assertThat(prizes("ann", 1)).containsOnlyNulls();
    a.pause(NONE);
    setOdds("mug", "0");
    edit(settings -> settings.oddsEdits(OddsEdits.FIXED));

    fails(Code.ODDS_FIXED, () -> setOdds("mug", "1"));
    fails(Code.ODDS_FIXED, () -> edit(settings -> settings.oddsEdits(OddsEdits.PAUSED_ONLY)));
  }

  @Test
  void aPrizeKeepsToItsWindowItsPaceAndItsLimits() {
    Instant now = Instant.now();
    open(
        Settings.draw()
            .hold(LONG_HOLD)
            .fallback("coupon")
            .limits(List.of(Limit.of("one", 1).withTag("big").withRefill(false))),
        prize("phone", 9, "1")
            .withTags(List.of("big"))
            .withStartsAt(now.plus(LONG_HOLD))
            .withRelease(Release.of(now.minus(LONG_HOLD), Duration.ofDays(1), 2)),
        ItemSpec.of("coupon", 99));
    assertThat(prizes("ann", 1)).containsExactly("coupon");
    a.editItem("phone", spec -> spec.withStartsAt(null), NONE);
    a.cancel(draw("ann", null).claim().id());
    assertThat(prizes("ann", 1)).containsExactly("coupon");

    String phone = draw("bo", null).claim().id();
    granted(a.extend(phone, Duration.ofHours(2), NONE));
    granted(a.extend(phone, Duration.ofHours(3), NONE));
    granted(b.confirm(phone));
    assertThat(a.refund(phone, new Refund(1, false), "broken", NONE)).isInstanceOf(Refunded.class);

    assertThat(prizes("cy", 1)).containsExactly("phone");
    assertThat(prizes("dan", 1)).containsExactly("coupon");
  }

  /**
   * The period lasts a year, so the moment is all but surely past in one, and ahead in the other.
   */
  @Test
  void nothingThatIsReadShowsWhetherASecretMomentHasPassed() {
    Duration year = Duration.ofHours(365 * 24 + 1);
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    List<Instant> starts = List.of(now.minus(year).plusSeconds(600), now.minusSeconds(600));
    open(
        Settings.draw(),
        prize("past", 3, "0.5").withRelease(new Release(starts.get(0), year, 1, true)),
        prize("ahead", 3, "0.5").withRelease(new Release(starts.get(1), year, 1, true)));
    a.pause(NONE);

    for (List<Item> items :
        List.of(
            b.get().items(),
            b.availability().items(),
            b.audit().items(),
            ((Campaign) feed(b).get(1).data()).items())) {
      assertThat(items)
          .extracting(Item::available, Item::unreleased, Item::nextReleaseAt)
          .containsExactly(
              tuple(1L, 2L, starts.get(0).plus(year)), tuple(1L, 2L, starts.get(1).plus(year)));
    }
    assertThat(types(b)).containsExactly("campaign.created", "campaign.paused");
    assertThat(b.get().seed()).isNull();
  }

  @Test
  void aThirdIsRefusedWithTheValueToSendAndAWideIdIsTaken() {
    assertThat(fails(Code.INVALID, () -> prize("mug", 1, "0.3333333333333333")))
        .hasMessageEndingWith("send 0.333333333");
    open(
        Settings.draw().fallback("优惠券/5 元"),
        prize("mug", 0, "0.333333333"),
        ItemSpec.of("优惠券/5 元", 9));
    String claim = draw("ann", null).claim().id();

    a.end(NONE);

    assertThat(a.refund(claim, new Refund(1, false), "after the end", NONE))
        .isInstanceOf(Refunded.class);
  }
}
