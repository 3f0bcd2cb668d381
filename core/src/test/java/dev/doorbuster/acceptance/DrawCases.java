package dev.doorbuster.acceptance;

import static dev.doorbuster.Code.ENDED;
import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.Code.KEY_REUSED;
import static dev.doorbuster.Code.NOT_STARTED;
import static dev.doorbuster.Code.NO_CHANCES;
import static dev.doorbuster.Code.ODDS_FIXED;
import static dev.doorbuster.Code.PAUSED;
import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.drawn;
import static dev.doorbuster.rig.Answers.drawnBefore;
import static dev.doorbuster.rig.Answers.everyPage;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.item;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Campaign;
import dev.doorbuster.Chances;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.Event;
import dev.doorbuster.Gift;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Rolls;
import dev.doorbuster.rig.Soon;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Prize draws: odds, prizes, chances and the committed seed. */
abstract class DrawCases extends Cases {
  private final Lottery wheelA = nodeA.lottery(id);
  private final Lottery wheelB = nodeB.lottery(id);

  DrawCases(Rig rig) {
    super(rig);
  }

  @Test
  void everyRollAndPrizeFollowsFromTheSeedRevealedAtTheEnd() throws Exception {
    open(
        Settings.draw(),
        prize("never", 999, "0"),
        prize("a", 999, "0.1"),
        prize("b", 999, "0.2"),
        prize("c", 999, "0.3"));
    String commitment = a.get().commitment();
    List<Draw> draws =
        Crowd.of(600, i -> wheel(i).drawAsync(DrawRequest.of("鲍勃😀" + i % 7, "k" + i))).draws();
    a.pause(NONE);
    assertThat(b.get().seed()).isNull();

    byte[] seed = HexFormat.of().parseHex(a.end(NONE).seed());
    assertThat(seed).hasSize(32);
    assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(seed)))
        .isEqualTo(commitment);
    assertThat(draws).hasSize(600).extracting(Draw::user, Draw::number).doesNotHaveDuplicates();
    for (Draw draw : draws) {
      int roll = Rolls.byTheManual(seed, draw.user(), draw.number());
      assertThat(draw.roll()).isEqualTo(roll);
      assertThat(draw.prize())
          .isEqualTo(
              roll < 100_000_000
                  ? "a"
                  : roll < 300_000_000 ? "b" : roll < 600_000_000 ? "c" : null);
    }
    assertThat(b.get().draws()).isEqualTo(600);
    assertThat(feed(b))
        .as("the seed is in no event from before the end")
        .filteredOn(event -> event.data() instanceof Campaign campaign && campaign.seed() != null)
        .allMatch(event -> event.type().equals("campaign.ended"));
  }

  @Test
  void anEndReachedByTheClockRevealsTheSeedWithNoCallToTriggerIt() {
    open(Settings.draw(), prize("mug", 1, "0.5"));
    Soon.end(a, 100);
    Await.until("the seed is shown", () -> b.get().seed() != null);
    assertThat(types(b)).endsWith("campaign.ended");
  }

  @Test
  void aCrowdWinsExactlyThePrizesThereAre() {
    open(Settings.draw().fallback("coupon"), prize("phone", 3, "0.5"), ItemSpec.of("coupon", 100));
    List<Draw> draws =
        Crowd.of(2_000, i -> wheel(i).drawAsync(DrawRequest.of("u" + i, "k"))).draws();
    assertThat(
            draws.stream()
                .collect(
                    Collectors.groupingBy(d -> String.valueOf(d.prize()), Collectors.counting())))
        .isEqualTo(Map.of("phone", 3L, "coupon", 100L, "null", 1_897L));
    assertPhones(0, 0, 3);
  }

  @Test
  void aLimitOnWinsGivesTheFallbackWhichItDoesNotCount() {
    open(
        Settings.draw().userLimit(1).fallback("coupon"),
        prize("phone", 9, "1"),
        ItemSpec.of("coupon", 9).withUserLimit(2));
    assertThat(IntStream.range(0, 4).mapToObj(i -> drawn(spin("ann", "k" + i)).prize()))
        .containsExactly("phone", "coupon", "coupon", null);
  }

  @Test
  void aFallbackWonFirstLeavesRoomForAPrize() {
    open(
        Settings.draw().userLimit(1).fallback("coupon"),
        prize("phone", 0, "1"),
        ItemSpec.of("coupon", 9));
    assertThat(drawn(spin("ann", "1")).prize()).isEqualTo("coupon");
    a.adjust(AdjustmentRequest.delta("phone", 5, "restock"));
    assertThat(drawn(spin("ann", "2")).prize()).isEqualTo("phone");
  }

  @Test
  void aRepeatGetsTheSameDrawWonOrLostAndSpendsNoChance() {
    open(Settings.draw().chancesTotal(2), prize("phone", 1, "1"));
    Draw won = drawn(spin("ann", "1"));
    Draw lost = drawn(spin("ann", "2"));
    assertThat(List.of(won, lost))
        .extracting(Draw::number, Draw::prize, Draw::chancesLeft)
        .containsExactly(tuple(1L, "phone", 1L), tuple(2L, null, 0L));
    Draw loser = drawn(spin("bob", "1"));
    a.end(NONE);
    eventually(() -> refused(ENDED, wheelB.draw(DrawRequest.of("cy", "1"))));
    for (Draw draw : List.of(won, lost, loser)) {
      assertThat(drawnBefore(wheelB.draw(DrawRequest.of(draw.user(), draw.key()))))
          .usingRecursiveComparison()
          .isEqualTo(draw);
    }
    assertThat(b.get().draws()).isEqualTo(3);
  }

  @Test
  void threeChancesAreThreeDrawsHoweverManyArriveAtOnce() {
    open(Settings.draw().chancesTotal(3), prize("phone", 100, "0.5"));
    Crowd crowd = Crowd.of(100, i -> wheel(i).drawAsync(DrawRequest.of("ann", "k" + i)));
    assertThat(crowd.outcomes()).isEqualTo(Map.of("drawn", 3, "no_chances", 97));
    assertThat(crowd.draws()).extracting(Draw::number).containsExactlyInAnyOrder(1L, 2L, 3L);
    assertThat(Crowd.of(50, i -> wheel(i).drawAsync(DrawRequest.of("bob", "k"))).outcomes())
        .isEqualTo(Map.of("drawn", 1, "repeated", 49));
    assertThat(wheelB.chances("bob").left()).isEqualTo(2);
  }

  @Test
  void givenChancesAreSpentOnceTheUsualOnesAreGone() {
    // A zone in which it is now about noon, so that the day cannot turn during the test.
    ZoneOffset zone = ZoneOffset.ofHours(12 - Instant.now().atZone(ZoneOffset.UTC).getHour());
    open(Settings.draw().timeZone(zone).chancesTotal(5).chancesPerDay(1), prize("phone", 9, "0"));
    assertThat(wheelB.chances("ann"))
        .extracting(Chances::left, Chances::resetsAt)
        .containsExactly(1L, LocalDate.now(zone).plusDays(1).atStartOfDay(zone).toInstant());
    assertThat(wheelA.giveChances("ann", 2, "share", Note.because("shared")).repeated()).isFalse();
    assertThat(wheelB.giveChances("ann", 2, "share", NONE).repeated()).isTrue();
    fails(KEY_REUSED, () -> wheelB.giveChances("ann", 3, "share", NONE));
    fails(INVALID, () -> wheelB.giveChances("ann", 0, "none", NONE));
    assertThat(wheelB.chances("ann").left()).isEqualTo(3);
    assertThat(IntStream.range(0, 3).mapToObj(i -> drawn(spin("ann", "k" + i)).chancesLeft()))
        .containsExactly(2L, 1L, 0L);
    refused(NO_CHANCES, spin("ann", "more"));
    a.edit(old -> old.toBuilder().chancesPerDay(null).build(), NONE);
    assertThat(wheelB.chances("ann"))
        .extracting(Chances::left, Chances::resetsAt)
        .containsExactly(4L, null);
  }

  @Test
  void aTotalOfZeroMeansEarnedChancesOnly() {
    open(Settings.draw().chancesTotal(0), prize("phone", 9, "1"));
    refused(NO_CHANCES, spin("ann", "k"));
    wheelA.giveChances("ann", 1, "k", NONE);
    assertThat(wheelA.giveChances("bob", 1, "k", NONE).repeated()).isFalse();
    drawn(spin("ann", "k"));
    refused(NO_CHANCES, spin("ann", "2"));
    a.end(NONE);
    fails(ENDED, () -> wheelB.giveChances("ann", 1, "late", NONE));
  }

  @Test
  void aWinIsAClaimWithAHoldAndEvents() {
    open(Settings.draw().hold(LONG_HOLD), prize("phone", 1, "1"));
    long start = a.get().version();
    wheelA.giveChances("ann", 4, "gift", Note.because("shared"));
    Claim win = drawn(spin("ann", "1")).claim();
    assertThat(win)
        .extracting(Claim::user, Claim::quantity, Claim::state)
        .containsExactly("ann", 1, ClaimState.HELD);
    assertThat(drawn(spin("bob", "1")))
        .extracting(Draw::prize, Draw::chancesLeft)
        .containsOnlyNulls();
    cancelled(b.cancel(win.id()));
    assertThat(drawnBefore(spin("ann", "1")).claim().state()).isEqualTo(ClaimState.CANCELLED);
    assertThat(wheelB.chances("ann").left()).isNull();

    List<Event> events = b.events(start, 10);
    assertThat(events)
        .extracting(Event::type)
        .containsExactly(
            "chances.given", "draw.made", "claim.held", "draw.made", "claim.cancelled");
    assertThat((Gift) events.get(0).data())
        .extracting(Gift::user, Gift::key, Gift::count)
        .containsExactly("ann", "gift", 4);
    assertThat(events.get(0).note().reason()).isEqualTo("shared");
    assertThat(((Draw) events.get(1).data()).claim()).usingRecursiveComparison().isEqualTo(win);
    assertThat(drawn(spin("bob", "2")).prize()).isEqualTo("phone");
  }

  @Test
  void aPrizeWhoseHoldRanOutCanBeWonAgainAtOnce() {
    open(Settings.draw().hold(SHORT_HOLD), prize("phone", 1, "1"));
    Await.pass(drawn(spin("ann", "k")).claim().expiresAt());
    assertThat(drawn(spin("bob", "k")).prize()).isEqualTo("phone");
  }

  @Test
  void drawsAreListedOldestFirst() {
    open(Settings.draw(), prize("phone", 2, "1"));
    List<Draw> made =
        IntStream.range(0, 7)
            .mapToObj(i -> drawn(spin(i % 2 == 0 ? "ann" : "Ann", "k" + (9 - i))))
            .toList();
    Query pairs = Query.all().withLimit(2);
    assertThat(everyPage(wheelB::draws, pairs)).usingRecursiveComparison().isEqualTo(made);
    assertThat(everyPage(wheelB::draws, pairs.withUser("Ann")))
        .extracting(Draw::key)
        .containsExactly("k8", "k6", "k4");
    assertThat(everyPage(wheelB::draws, pairs.withUser("ann").withKey("k7")))
        .extracting(Draw::number)
        .containsExactly(2L);
  }

  @Test
  void oddsMustBeExactAndSumToOneAtMost() {
    Settings draw = Settings.draw().build();
    assertThat(
            fails(
                INVALID,
                () ->
                    nodeA.create(
                        id, draw, List.of(prize("a", 1, "0.5"), prize("b", 1, "0.500000001")))))
        .hasMessageContaining("1.000000001");
    assertThat(
            fails(
                INVALID,
                () ->
                    nodeA.create(
                        id,
                        Settings.draw().fallback("nothing").build(),
                        List.of(prize("a", 1, "1")))))
        .hasMessageContaining("nothing");
    open(Settings.draw(), prize("a", 1, "0.1"), prize("b", 1, "0.2"), prize("c", 1, "0.7"));
    fails(INVALID, () -> a.addItems(List.of(prize("d", 1, "0.000000001")), NONE));
    fails(
        INVALID, () -> a.editItem("a", spec -> spec.withProbability(new BigDecimal("0.11")), NONE));
    fails(INVALID, () -> a.edit(old -> old.toBuilder().fallback("nothing").build(), NONE));
    a.editItem("a", spec -> spec.withProbability(new BigDecimal("0.000000001")), NONE);
    assertThat(item(b, "a").spec().probability()).isEqualByComparingTo("0.000000001");
  }

  @Test
  void oddsPrizesAndZoneAreFixedFromTheFirstDraw() {
    open(Settings.draw(), prize("phone", 1, "0.1"));
    a.addItems(List.of(prize("mug", 1, "0.1")), NONE);
    a.edit(old -> old.toBuilder().timeZone(ZoneId.of("Europe/Berlin")).build(), NONE);
    drawn(wheelB.draw(DrawRequest.of("ann", "k")));
    fails(ODDS_FIXED, () -> a.addItems(List.of(prize("pen", 1, "0.1")), NONE));
    fails(
        ODDS_FIXED,
        () -> a.editItem("mug", spec -> spec.withProbability(new BigDecimal("0.2")), NONE));
    fails(
        ODDS_FIXED, () -> a.edit(old -> old.toBuilder().timeZone(ZoneId.of("UTC")).build(), NONE));
    a.editItem("mug", spec -> spec.withName("Mug"), NONE);
    a.edit(old -> old.toBuilder().name("Wheel").build(), NONE);
    assertThat(a.adjust(AdjustmentRequest.delta("mug", 5, "k")).value().item().stock())
        .isEqualTo(6);
  }

  @Test
  void aDrawHeedsTheCampaignsStateBeforeChances() {
    open(
        Settings.draw().chancesTotal(0).startsAt(Instant.now().plusSeconds(3_600)),
        prize("phone", 1, "1"));
    refused(NOT_STARTED, spin("ann", "k"));
    a.edit(old -> old.toBuilder().startsAt(null).build(), NONE);
    a.pause(NONE);
    refused(PAUSED, spin("ann", "k"));
    a.end(NONE);
    refused(ENDED, spin("ann", "k"));
  }

  @Test
  void aClaimOnADrawIsRefused() {
    open(Settings.draw(), prize("phone", 0, "1"));
    fails(INVALID, () -> buy("ann"));
    a.pause(NONE);
    fails(INVALID, () -> buy("ann"));
  }

  @Test
  void aDrawOnASaleIsRefused() {
    open(1);
    fails(INVALID, () -> spin("ann", "k"));
    fails(INVALID, () -> wheelA.giveChances("ann", 1, "k", NONE));
    fails(INVALID, () -> wheelA.chances("ann"));
    assertPhones(1, 0, 0);
  }

  private Lottery wheel(int turn) {
    return turn % 2 == 0 ? wheelA : wheelB;
  }

  private DrawResult spin(String user, String key) {
    return wheelA.draw(DrawRequest.of(user, key));
  }

  private static ItemSpec prize(String id, long stock, String probability) {
    return ItemSpec.of(id, stock).withProbability(new BigDecimal(probability));
  }
}
