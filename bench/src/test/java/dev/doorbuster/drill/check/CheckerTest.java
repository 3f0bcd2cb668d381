package dev.doorbuster.drill.check;

import static dev.doorbuster.drill.check.Promise.GRANT_IS_DURABLE;
import static dev.doorbuster.drill.check.Promise.HONEST_ANSWERS;
import static dev.doorbuster.drill.check.Promise.NEVER_OVERSOLD;
import static dev.doorbuster.drill.check.Promise.NEVER_UNDERSOLD;
import static dev.doorbuster.drill.check.Promise.REPEAT_IS_SAFE;
import static dev.doorbuster.drill.check.Story.ITEM;
import static dev.doorbuster.drill.check.Story.claim;
import static dev.doorbuster.drill.history.Terms.UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Call;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.History;
import dev.doorbuster.drill.history.Ledger.Counts;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Spin;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Lot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
  private final Story story = Story.sale(1);

  private static void assertBroken(Story story, Promise promise, String evidence) {
    assertThat(story.violations())
        .anySatisfy(
            violation -> {
              assertThat(violation.promise()).isEqualTo(promise);
              assertThat(violation.evidence()).contains(evidence);
            });
  }

  @Test
  void aSoundHistoryPassesAndSurvivesItsFile(@TempDir Path folder) throws IOException {
    Grant held = story.hold("ann", "a");
    story.refuse(claim("bob", "b"), "sold_out");
    story.told(claim("ann", "a"), Outcome.REPEATED, held);
    story.after(60_000).change("claim.expired", "", held.in(Grant.EXPIRED));
    story.buy("bob", "b");
    story.refuse(Request.settle(Op.CONFIRM_LATE, "c", "late", held.id()), "hold_expired");
    story.refuse(Request.adjust("c", "less", ITEM, -1), "below_committed");
    story.adjust("more", 1, Outcome.DONE);
    story.operate(Op.PAUSE, "campaign.paused");
    story.refuse(claim("顾客", "c"), "paused");
    story.operate(Op.RESUME, "campaign.resumed");
    story.settle(Op.CONFIRM_LATE, held, "claim.confirmed_late", Grant.CONFIRMED);

    assertThat(story.violations()).isEmpty();
    story.history().write(folder.resolve("round.json"));
    assertThat(History.read(folder.resolve("round.json"))).isEqualTo(story.history());
  }

  @Nested
  class NeverOversold {
    @Test
    void aMomentOverStockCountsThoughTheEndBalances() {
      story.buy("ann", "a");
      story.buy("bob", "b");
      story.adjust("more", 1, Outcome.DONE);
      assertBroken(story, NEVER_OVERSOLD, "change 2 puts phone 1 over its stock");
    }

    @Test
    void stockCutBelowWhatIsSold() {
      story.buy("ann", "a");
      story.adjust("less", -1, Outcome.DONE);
      assertBroken(story, NEVER_OVERSOLD, "over its stock");
    }

    @ParameterizedTest
    @CsvSource({"1, 9", "9, 1"})
    void aUserOverTheCampaignsOrTheItemsLimit(long campaignLimit, long itemLimit) {
      Story limited = new Story(Terms.sale("c", 0, campaignLimit, new Lot(ITEM, 2, itemLimit, 0)));
      limited.buy("ann", "a");
      limited.buy("ann", "b");
      assertBroken(limited, NEVER_OVERSOLD, "ann over a limit");
    }

    @Test
    void aGrantAfterAPause() {
      story.operate(Op.PAUSE, "campaign.paused");
      story.buy("ann", "a");
      assertBroken(story, NEVER_OVERSOLD, "while the campaign is paused");
    }

    @Test
    void countsThatForgetASale() {
      story.buy("ann", "a");
      story.counts = new Counts(1, 0, 0);
      story.auditFindings.add("phone is off by one");
      assertBroken(story, NEVER_OVERSOLD, "sold=0");
      assertBroken(story, NEVER_OVERSOLD, "phone is off by one");
    }
  }

  @Nested
  class GrantIsDurable {
    @Test
    void aGrantThatIsNotInTheLedger() {
      story.buy("ann", "a");
      story.changes.clear();
      story.claims.clear();
      story.buy("bob", "b");
      assertBroken(story, GRANT_IS_DURABLE, "does not bear out");
    }

    @Test
    void aClaimWhoseRowIsGoneOrDiffers() {
      Grant claim = story.buy("ann", "a");
      story.claims.put(claim.id(), claim.in(Grant.HELD));
      assertBroken(story, GRANT_IS_DURABLE, "the changes give");
      story.claims.clear();
      assertBroken(story, GRANT_IS_DURABLE, "no row");
    }

    @Test
    void anAdjustmentThatWasLost() {
      story.adjust("more", 1, Outcome.DONE);
      story.buy("ann", "a");
      story.changes.remove(0);
      assertBroken(story, GRANT_IS_DURABLE, "does not bear out");
      assertBroken(story, GRANT_IS_DURABLE, "change 1 is missing");
    }

    @Test
    void aHoldThatExpiresEarly() {
      Grant held = story.hold("ann", "a");
      story.after(59_000).change("claim.expired", "", held.in(Grant.EXPIRED));
      assertBroken(story, GRANT_IS_DURABLE, "before its hold has run out");
    }

    @Test
    void aPaidClaimThatExpires() {
      story.change("claim.expired", "", story.buy("ann", "a").in(Grant.EXPIRED));
      assertBroken(story, GRANT_IS_DURABLE, "from confirmed to expired");
    }
  }

  @Nested
  class RepeatIsSafe {
    @Test
    void oneKeyWithTwoClaims() {
      story.buy("ann", "a");
      story.buy("ann", "a");
      assertBroken(story, REPEAT_IS_SAFE, "second under its key");
    }

    @Test
    void anAdjustmentAppliedTwice() {
      story.adjust("more", 5, Outcome.UNKNOWN);
      story.adjust("more", 5, Outcome.DONE);
      assertBroken(story, REPEAT_IS_SAFE, "second under its key");
    }

    @Test
    void aRepeatThatPassesForTheFirst() {
      story.told(claim("ann", "a"), Outcome.DONE, story.buy("ann", "a"));
      assertBroken(story, REPEAT_IS_SAFE, "each told to be the first");
    }

    @Test
    void theLastUnitsWinnerIsToldSoldOutEvenWithinTheSlack() {
      story.buy("ann", "a");
      story.refuse(claim("ann", "a"), "sold_out");
      assertBroken(story, REPEAT_IS_SAFE, "was refused");
    }

    @ParameterizedTest
    @CsvSource({"900, 0", "1100, 1"})
    void aRepeatMayBeRefusedForASecondByAnOlderLedger(long millisLater, int violations) {
      story.operate(Op.PAUSE, "campaign.paused");
      story.operate(Op.RESUME, "campaign.resumed");
      story.buy("ann", "a");
      story.after(millisLater).refuse(claim("ann", "a"), "paused");
      assertThat(story.violations())
          .hasSize(violations)
          .allMatch(v -> v.promise() == REPEAT_IS_SAFE);
    }
  }

  @Nested
  class NeverUndersold {
    @Test
    void aUnitThatTheLastCrowdCouldNotBuy() {
      assertBroken(story, NEVER_UNDERSOLD, "1 available");
      story.hold("ann", "a");
      assertBroken(story, NEVER_UNDERSOLD, "1 held");
    }

    @Test
    void aCancelledUnitThatIsStillCounted() {
      story.settle(Op.CANCEL, story.hold("ann", "a"), "claim.cancelled", Grant.CANCELLED);
      story.counts = new Counts(1, 1, 0);
      assertBroken(story, NEVER_UNDERSOLD, "held=1");
    }

    @ParameterizedTest
    @CsvSource({"sold_out", "user_limit", "paused", "no_chances", "ended"})
    void aRefusalWithNoGround(String code) {
      story.refuse(claim("bob", "b"), code);
      story.buy("ann", "a");
      assertBroken(story, NEVER_UNDERSOLD, "justifies");
    }

    @ParameterizedTest
    @CsvSource({"CONFIRM, hold_expired", "CONFIRM, claim_cancelled", "CANCEL, claim_confirmed"})
    void anOpenHoldThatCannotBeSettled(Op op, String code) {
      story.refuse(Request.settle(op, "c", "k", story.hold("ann", "a").id()), code);
      assertBroken(story, NEVER_UNDERSOLD, "justifies");
    }

    @Test
    void aLateConfirmRefusedThoughItsUnitIsFree() {
      Grant held = story.hold("ann", "a");
      story.after(60_000).change("claim.expired", "", held.in(Grant.EXPIRED));
      story.adjust("more", 1, Outcome.DONE);
      story
          .after(2_000)
          .refuse(Request.settle(Op.CONFIRM_LATE, "c", "k", held.id()), "hold_expired");
      assertBroken(story, NEVER_UNDERSOLD, "justifies");
    }

    @ParameterizedTest
    @CsvSource({"1000000000, 0", "10, 1"})
    void aLateConfirmationHasNoRightToAnUnreleasedUnit(long periodMillis, int violations) {
      Lot paced = new Lot(ITEM, 2, Terms.UNLIMITED, 0, 0, 1, periodMillis);
      Story sale = new Story(Terms.sale("c", 60_000, Terms.UNLIMITED, paced));
      Grant held = sale.hold("ann", "a");
      sale.after(60_000).change("claim.expired", "", held.in(Grant.EXPIRED));
      sale.buy("bob", "b");
      sale.refuse(Request.settle(Op.CONFIRM_LATE, "c", "k", held.id()), "hold_expired");
      assertThat(sale.violations())
          .filteredOn(v -> v.toString().contains("justifies"))
          .hasSize(violations);
    }

    @ParameterizedTest
    @CsvSource({"DONE, 900, 0", "DONE, 1100, 1", "UNKNOWN, 1100, 0"})
    void soldOutMayOutliveAKnownRestockByASecond(
        Outcome restock, long millisLater, int violations) {
      story.buy("ann", "a");
      story.adjust("more", 1, restock);
      story.after(millisLater).refuse(claim("bob", "b"), "sold_out");
      story.buy("cy", "c");
      assertThat(story.violations())
          .hasSize(violations)
          .allMatch(v -> v.promise() == NEVER_UNDERSOLD);
    }

    @Test
    void aSlowRefusalMayRestOnAnythingThatHappenedDuringIt() {
      long sent = story.nowMicros;
      story.after(5_000).buy("ann", "a");
      story.calls.add(
          new Call(
              claim("bob", "b"), 0, sent, story.nowMicros, Answer.of(Outcome.REFUSED, "sold_out")));
      assertThat(story.violations()).isEmpty();
    }
  }

  @Nested
  class HonestAnswers {
    @ParameterizedTest
    @CsvSource({"DECLINED, 1", "UNKNOWN, 0", "LOST, 0"})
    void onlyACallOfUnknownFateMayHaveTakenAUnit(Outcome first, int violations) {
      Grant claim = story.commit("ann", "a", Grant.CONFIRMED);
      story.told(claim("ann", "a"), Answer.of(first, ""));
      story.told(claim("ann", "a"), Outcome.REPEATED, claim);
      assertThat(story.violations())
          .hasSize(violations)
          .allMatch(v -> v.promise() == HONEST_ANSWERS);
    }

    @Test
    void aClaimThatNobodyAskedFor() {
      Grant claim = story.commit("ann", "a", Grant.CONFIRMED);
      assertBroken(story, HONEST_ANSWERS, "nobody asked");
      story.told(claim("bob", "a"), Outcome.DONE, claim);
      assertBroken(story, HONEST_ANSWERS, "nobody asked");
    }

    @Test
    void aRefundWhereOnlyACancelWasAsked() {
      story.settle(Op.CANCEL, story.buy("ann", "a"), "claim.refunded", Grant.CANCELLED);
      assertBroken(story, HONEST_ANSWERS, "nobody asked");
    }

    @Test
    void aCommitLongAfterItsCallWasAnswered() {
      story.told(claim("ann", "a"), Answer.of(Outcome.UNKNOWN, ""));
      story.after(16_000).commit("ann", "a", Grant.CONFIRMED);
      assertBroken(story, HONEST_ANSWERS, "dated outside");
    }

    @Test
    void aChangeDatedByASlowClock() {
      Grant claim = story.commit("ann", "a", Grant.CONFIRMED);
      story.after(600_000).told(claim("ann", "a"), Outcome.DONE, claim);
      assertBroken(story, HONEST_ANSWERS, "dated outside");
    }

    @Test
    void aRepeatThatShowsAnOldState() {
      Grant held = story.hold("ann", "a");
      story.settle(Op.CONFIRM, held, "claim.confirmed", Grant.CONFIRMED);
      story.told(claim("ann", "a"), Outcome.REPEATED, held);
      assertBroken(story, HONEST_ANSWERS, "not true at");
    }

    @Test
    void aServerError() {
      story.told(claim("ann", "a"), Answer.of(Outcome.UNEXPECTED, "500"));
      assertBroken(story, HONEST_ANSWERS, "no such answer");
    }
  }

  @Nested
  class Draws {
    // From openssl, for a seed of zeros.
    private static final long ANN_1 = 70_739_516;
    private static final long ANN_2 = 147_120_946;

    private Story wheel(long stock, long rolls) {
      return new Story(
          new Terms(
              "c", true, 0, UNLIMITED, 1, "", List.of(new Lot(ITEM, stock, UNLIMITED, rolls))));
    }

    @Test
    void aWinOnTheLastRollOfItsRangePasses() {
      Story wheel = wheel(1, ANN_1 + 1);
      wheel.draw(new Spin("ann", "a", 1, ANN_1, ITEM));
      wheel.refuse(Request.draw("c", "b", "ann"), "no_chances");
      assertThat(wheel.violations()).isEmpty();
    }

    @Test
    void aWinJustOutsideItsRange() {
      Story wheel = wheel(1, ANN_1);
      wheel.draw(new Spin("ann", "a", 1, ANN_1, ITEM));
      assertBroken(wheel, NEVER_OVERSOLD, "should have won nothing");
    }

    @Test
    void aPrizeWithheld() {
      Story wheel = wheel(1, ANN_1 + 1);
      wheel.draw(new Spin("ann", "a", 1, ANN_1, ""));
      assertBroken(wheel, NEVER_UNDERSOLD, "should have won phone");
    }

    @Test
    void aRollThatIsNotTheSeeds() {
      Story wheel = wheel(0, 0);
      wheel.draw(new Spin("ann", "a", 1, ANN_2, ""));
      assertBroken(wheel, HONEST_ANSWERS, "roll " + ANN_1);
    }

    @Test
    void oneChanceTooMany() {
      Story wheel = wheel(0, 0);
      wheel.draw(new Spin("ann", "a", 1, ANN_1, ""));
      wheel.draw(new Spin("ann", "b", 2, ANN_2, ""));
      assertThat(wheel.violations()).extracting(Violation::promise).containsExactly(NEVER_OVERSOLD);
    }

    @Test
    void aLosingDrawThatWasForgotten() {
      Story wheel = wheel(0, 0);
      wheel.draw(new Spin("ann", "a", 1, ANN_1, ""));
      wheel.changes.clear();
      assertBroken(wheel, GRANT_IS_DURABLE, "does not bear out");
    }
  }

  /** Two calls a second; each call is a time in milliseconds, with a minus if it was refused. */
  @ParameterizedTest
  @CsvSource({
    "1 2 -3 -900 1100 1101 -1102,",
    "998 999 1001 1002 -1003,",
    "1 2 3 4 5, LIMIT_HOLDS",
    "1 2 -600 -1200, LIMIT_REOPENS",
    "1 -2, LIMIT_REOPENS"
  })
  void aLimiterIsHeldToItsWindows(String schedule, Promise broken) {
    List<Call> calls = new ArrayList<>();
    for (String word : schedule.split(" ", -1)) {
      long micros = Math.abs(Long.parseLong(word)) * 1_000;
      Answer answer = Answer.of(word.startsWith("-") ? Outcome.REFUSED : Outcome.DONE, "");
      calls.add(new Call(Request.of(Op.ACQUIRE, "p", word), 0, micros, micros + 100, answer));
    }
    History history =
        new History(calls, List.of(), List.of(new History.Quota("p", 2, 1_000_000)), List.of());
    assertThat(Checker.check(history))
        .extracting(Violation::promise)
        .isEqualTo(Stream.ofNullable(broken).toList());
  }
}
