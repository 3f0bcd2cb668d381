package dev.doorbuster.drill.check;

import static dev.doorbuster.drill.check.Promise.ALL_OR_NONE;
import static dev.doorbuster.drill.check.Promise.GRANT_IS_DURABLE;
import static dev.doorbuster.drill.check.Promise.HONEST_ANSWERS;
import static dev.doorbuster.drill.check.Promise.NEVER_OVERSOLD;
import static dev.doorbuster.drill.check.Promise.NEVER_UNDERSOLD;
import static dev.doorbuster.drill.check.Promise.NOBODY_PASSED_OVER;
import static dev.doorbuster.drill.check.Promise.REPEAT_IS_SAFE;
import static dev.doorbuster.drill.check.Story.ITEM;
import static dev.doorbuster.drill.history.Terms.UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Loss;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Spin;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Cap;
import dev.doorbuster.drill.history.Terms.Lot;
import dev.doorbuster.drill.history.Turn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Broken histories of baskets, refunds, lines, richer wheels and lost commits. */
class EventCheckerTest {
  private static final Lot PHONE = new Lot(ITEM, 2, UNLIMITED, 0);

  private static void assertBroken(List<Violation> found, Promise promise, String evidence) {
    assertThat(found)
        .anyMatch(each -> each.promise() == promise && each.evidence().contains(evidence));
  }

  private static Story sale(List<Cap> caps, long closesAtMillis, Lot... lots) {
    return new Story(
        Terms.sale("c", 0, UNLIMITED, lots)
            .with(new Terms.Extras(caps, true, closesAtMillis, "", 0)));
  }

  @Nested
  class Baskets {
    private final Story story =
        sale(List.of(), 0, new Lot(ITEM, 1, UNLIMITED, 0), new Lot("case", 1, UNLIMITED, 0));
    private final Request basket = Request.basket("c", "b", "ann", Map.of(ITEM, 1L, "case", 1L));

    private List<Grant> hold(String... items) {
      List<Grant> lines =
          Stream.of(items)
              .map(
                  item ->
                      story.change(
                          "claim.held",
                          "b",
                          new Grant(
                              item, "ann", "b", item, 1, Grant.HELD, 900_000_000, 0, "b1", "")))
              .toList();
      story.told(basket, Answer.of(Outcome.LOST, ""));
      return lines;
    }

    private void confirm(List<Grant> lines) {
      List<Grant> confirmed =
          lines.stream()
              .map(line -> story.change("claim.confirmed", "pay", line.in(Grant.CONFIRMED)))
              .toList();
      story.told(
          Request.settle(Op.CONFIRM_BASKET, "c", "pay", "b1"),
          new Answer(Outcome.DONE, "", confirmed, List.of(), null));
    }

    @Test
    void aWholeOnePasses() {
      confirm(hold(ITEM, "case"));
      story.refuse(Request.basket("c", "late", "bob", basket.lines()), "sold_out");
      assertThat(story.violations()).isEmpty();
    }

    @Test
    void aLineIsMissing() {
      hold(ITEM);
      assertBroken(story.violations(), ALL_OR_NONE, "in part");
    }

    @Test
    void oneLineIsConfirmed() {
      confirm(hold(ITEM, "case").subList(0, 1));
      assertBroken(story.violations(), ALL_OR_NONE, "out of step");
    }

    @Test
    void oneLineIsCancelledWithItsBasket() {
      story.change("claim.cancelled", "no", hold(ITEM, "case").get(0).in(Grant.CANCELLED));
      story.told(Request.settle(Op.CANCEL_BASKET, "c", "no", "b1"), Answer.of(Outcome.LOST, ""));
      assertBroken(story.violations(), ALL_OR_NONE, "in part");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sold_out",
        "user_limit",
        "not_started",
        "already_entered",
        "in_use",
        "not_confirmed",
        "over_refund",
        "not_paused"
      })
  void aRefusalWithNoCause(String code) {
    Story story = sale(List.of(), 0, PHONE);
    Grant paid = story.buy("ann", "a");
    story.after(2_000);
    story.refuse(
        switch (code) {
          case "already_entered" -> Request.enter("c", "x", "bob", ITEM, 1);
          case "in_use" -> Request.settle(Op.WITHDRAW, "c", "x", "e");
          case "not_confirmed", "over_refund" ->
              Request.settle(Op.PART_REFUND, "c", "x", paid.id(), 1);
          default -> Request.basket("c", "x", "bob", Map.of(ITEM, 1L));
        },
        code);
    assertBroken(story.violations(), NEVER_UNDERSOLD, "justifies");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDeviceGetsItsAllowanceBackOnlyWithRefill(boolean refill) {
    Story story =
        sale(
            List.of(new Cap("d", List.of(ITEM), 1, true, refill, false)),
            0,
            new Lot(ITEM, 1, UNLIMITED, 0));
    Grant first =
        story.told(
            Story.claim("ann", "a").from("pad"),
            Outcome.DONE,
            story.commit("ann", "a", Grant.HELD));
    story.settle(Op.CANCEL, first, "claim.cancelled", Grant.CANCELLED);
    story.told(
        Story.claim("bob", "b").from("pad"),
        Outcome.DONE,
        story.commit("bob", "b", Grant.CONFIRMED));
    assertThat(story.violations())
        .extracting(Violation::promise)
        .isEqualTo(refill ? List.of() : List.of(NEVER_OVERSOLD));
  }

  @Test
  void anExtensionThatIsForgottenOrShortensTheHold() {
    Story story = Story.sale(1);
    Grant held = story.hold("ann", "a");
    story.told(
        Request.settle(Op.EXTEND, "c", "x", held.id(), 70_000),
        Outcome.DONE,
        new Grant(held.id(), "ann", "a", ITEM, 1, Grant.HELD, 900_000_000));
    assertBroken(story.violations(), GRANT_IS_DURABLE, "does not bear out");
    story.change("claim.extended", "x", new Grant(held.id(), "ann", "a", ITEM, 1, Grant.HELD, 1));
    assertBroken(story.violations(), GRANT_IS_DURABLE, "shortens");
  }

  @Nested
  class Refunds {
    private final Story story = Story.sale(3);

    private void refund(Op op, long... totals) {
      story.told(
          Request.claim("c", "a", "ann", ITEM, 3),
          Outcome.DONE,
          story.change("claim.confirmed", "a", refunded(0)));
      for (long total : totals) {
        story.changes.add(
            new Change(
                story.changes.size() + 1,
                "claim.partly_refunded",
                story.nowMicros,
                "r",
                refunded(total),
                null,
                "",
                1));
      }
      story.told(Request.settle(op, "c", "r", "1", 1), Answer.of(Outcome.LOST, ""));
    }

    private Grant refunded(long units) {
      return new Grant("1", "ann", "a", ITEM, 3, Grant.CONFIRMED, 0, units, "", "");
    }

    @Test
    void oneIsMadeTwice() {
      refund(Op.PART_REFUND, 1, 2);
      assertBroken(story.violations(), REPEAT_IS_SAFE, "second under its key");
    }

    @Test
    void oneGivesBackTooMuch() {
      refund(Op.PART_REFUND, 2);
      assertBroken(story.violations(), NEVER_OVERSOLD, "refunds other than 1");
    }

    @Test
    void aDamagedUnitGoesBackOnSale() {
      refund(Op.WRITE_OFF, 1);
      assertBroken(story.violations(), ALL_OR_NONE, "in part");
    }
  }

  @Nested
  class Lines {
    private final Story story = sale(List.of(), 1, PHONE);

    private Turn enter(String user, long units) {
      Turn entry =
          note("entry.made", user, new Turn("e-" + user, user, user, ITEM, units, Turn.WAITING));
      story.told(
          Request.enter("c", user, user, ITEM, units),
          new Answer(Outcome.DONE, "", List.of(), List.of(), entry));
      return entry;
    }

    private Turn note(String type, String key, @Nullable Turn entry) {
      story.changes.add(
          new Change(
              story.changes.size() + 1, type, story.nowMicros, key, null, null, "", 0, entry));
      return entry;
    }

    private void serve(Turn entry) {
      Grant offer =
          story.change(
              "claim.held",
              "",
              new Grant(
                  entry.user(),
                  entry.user(),
                  entry.key(),
                  ITEM,
                  entry.quantity(),
                  Grant.HELD,
                  900_000_000,
                  0,
                  "",
                  entry.id()));
      story.settle(Op.CONFIRM, offer, "claim.confirmed", Grant.CONFIRMED);
    }

    @Test
    void theFirstThatFitsIsServed() {
      note("raffle.drawn", "", null);
      enter("ann", 3);
      serve(enter("bob", 2));
      assertThat(story.violations()).isEmpty();
    }

    @Test
    void aLaterEntryOrANewcomerGoesFirst() {
      note("raffle.drawn", "", null);
      enter("ann", 1);
      serve(enter("bob", 1));
      story.buy("cat", "c");
      assertBroken(story.violations(), NOBODY_PASSED_OVER, "the turn of Turn[id=e-ann");
      assertBroken(story.violations(), NOBODY_PASSED_OVER, "waits for");
    }

    @Test
    void entriesLeaveForNoReasonOrHaveTwoPlaces() {
      note("raffle.drawn", "", null);
      note("entry.skipped", "", enter("ann", 1).in(Turn.SKIPPED));
      note("entry.withdrawn", "", enter("bob", 1).in(Turn.WITHDRAWN));
      enter("cat", 1);
      note("entry.made", "again", new Turn("e2", "cat", "again", ITEM, 1, Turn.WAITING));
      for (String evidence : List.of("no limit bars", "nobody asked to withdraw", "second place")) {
        assertBroken(story.violations(), NOBODY_PASSED_OVER, evidence);
      }
    }

    @Test
    void aSaleBeforeTheDraw() {
      story.buy("ann", "a");
      assertBroken(story.violations(), NOBODY_PASSED_OVER, "before the raffle");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRaffleGoesByItsTickets(boolean lowestFirst) {
      List<Turn> entries = new ArrayList<>(List.of(enter("ann", 2), enter("bob", 2)));
      entries.sort(Comparator.comparing(new Seeded(Story.SEED)::ticket));
      note("raffle.drawn", "", null);
      serve(entries.get(lowestFirst ? 0 : 1));
      assertThat(story.violations())
          .extracting(Violation::promise)
          .isEqualTo(lowestFirst ? List.of() : List.of(NOBODY_PASSED_OVER));
    }
  }

  @Nested
  class Wheels {
    private static final long ALL_ROLLS = 1_000_000_000;

    private Story wheel(Lot lot, String guarantee) {
      return new Story(
          new Terms(
              "c",
              true,
              0,
              UNLIMITED,
              9,
              "",
              List.of(lot),
              new Terms.Extras(List.of(), false, 0, guarantee, 1)));
    }

    private Spin spin(String key, long number, String prize) {
      return new Spin(
          "ann", key, number, new Seeded(Story.SEED).below(ALL_ROLLS, "ann\n" + number), prize);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGuaranteeIsOwedAfterAMiss(boolean given) {
      Story story = wheel(new Lot(ITEM, 1, UNLIMITED, 0), ITEM);
      story.draw(spin("a", 1, ""));
      story.draw(spin("b", 2, given ? ITEM : ""));
      assertThat(
              story.violations().stream()
                  .anyMatch(each -> each.evidence().contains("should have won")))
          .isEqualTo(!given);
    }

    @ParameterizedTest
    @CsvSource({"-1, 0, false", "0, 0, true", "-1, 50000, false", "0, 50000, true"})
    void aPrizeWaitsForItsStartAndItsSecretMoment(long millisLate, long period, boolean sound) {
      Story story = wheel(new Lot(ITEM, 1, UNLIMITED, ALL_ROLLS, 0, 200_000, period), "");
      long moment =
          period == 0 ? 0 : new Seeded(Story.SEED).below(period, "release\n" + ITEM + "\n1");
      story.nowMicros = (200_000 + moment + millisLate) * 1_000;
      story.draw(spin("a", 1, ITEM));
      assertThat(story.violations())
          .extracting(Violation::promise)
          .isEqualTo(sound ? List.of() : List.of(NEVER_OVERSOLD));
    }

    @Test
    void aTierIsIgnoredABatchIsShortAndOddsChangeInPlay() {
      Story story = wheel(new Lot(ITEM, 1, UNLIMITED, 0, ALL_ROLLS, 0, 0), "");
      story.changes.add(
          new Change(1, "draw.made", story.nowMicros, "a", null, spin("a", 1, ""), "", 0));
      story.told(Request.draws("c", "a", "ann", 2).in(Terms.VIP), Answer.of(Outcome.LOST, ""));
      story.changes.add(new Change(2, "item.edited", story.nowMicros, "o", null, null, ITEM, 5));
      assertBroken(story.violations(), NEVER_UNDERSOLD, "should have won phone");
      assertBroken(story.violations(), ALL_OR_NONE, "in part");
      assertBroken(story.violations(), HONEST_ANSWERS, "sets odds");
    }
  }

  @Nested
  class LostCommits {
    private final Story story = Story.sale(2);
    private final Set<String> logged = new HashSet<>(Set.of(Loss.name("c", "a", ITEM)));
    private final long behindMicros = story.nowMicros;

    LostCommits() {
      story.told(
          Story.claim("ann", "a"),
          Outcome.DONE,
          new Grant("gone", "ann", "a", ITEM, 1, Grant.CONFIRMED, 0));
    }

    private void pause() {
      story.changes.add(
          new Change(
              story.changes.size() + 1,
              "campaign.paused",
              story.nowMicros,
              "lost commits: 1",
              null,
              null,
              "",
              0));
    }

    private List<Violation> violations(int killedNode) {
      return Checker.check(
          story
              .history()
              .endingIn(new Loss(behindMicros, behindMicros + 1_500, killedNode, logged)));
    }

    @Test
    void aPauseAndALogAreEnoughOnlyIfANodeDied() {
      pause();
      assertThat(violations(2)).isEmpty();
      assertBroken(story.violations(), GRANT_IS_DURABLE, "does not bear out");
      assertBroken(story.violations(), HONEST_ANSWERS, "nobody asked");
    }

    @Test
    void aPauseIsOwedWhoeverSawTheClaim() {
      assertBroken(violations(2), NEVER_OVERSOLD, "no pause");
      assertBroken(violations(0), NEVER_OVERSOLD, "no pause");
    }

    @Test
    void aClaimIsNotLogged() {
      pause();
      logged.clear();
      assertBroken(violations(2), GRANT_IS_DURABLE, "neither put back nor logged");
    }

    @Test
    void somethingIsSoldBeforeThePause() {
      story.buy("bob", "b");
      pause();
      assertBroken(violations(2), NEVER_OVERSOLD, "sold over lost commits");
    }
  }
}
