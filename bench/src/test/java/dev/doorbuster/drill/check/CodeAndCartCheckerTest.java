package dev.doorbuster.drill.check;

import static dev.doorbuster.drill.check.Story.ITEM;
import static dev.doorbuster.drill.history.Terms.UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.drill.history.Answer;
import dev.doorbuster.drill.history.Answer.Outcome;
import dev.doorbuster.drill.history.Change;
import dev.doorbuster.drill.history.Grant;
import dev.doorbuster.drill.history.Request;
import dev.doorbuster.drill.history.Request.Op;
import dev.doorbuster.drill.history.Terms;
import dev.doorbuster.drill.history.Terms.Lot;
import dev.doorbuster.drill.history.Turn;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Broken histories of codes, changed baskets, early access and entries. */
class CodeAndCartCheckerTest {
  private static Story sale(List<String> codes, long startsAtMillis) {
    return new Story(
        Terms.sale(
                "c", 0, UNLIMITED, new Lot(ITEM, 2, UNLIMITED, 0), new Lot("case", 0, UNLIMITED, 0))
            .with(new Terms.Extras(List.of(), true, 0, "", 0, codes, startsAtMillis, 1)));
  }

  private static void assertBroken(Story story, String evidence) {
    assertThat(story.violations()).anyMatch(violation -> violation.evidence().contains(evidence));
  }

  @Nested
  class Codes {
    private final Story story = sale(List.of(ITEM), 0);

    Codes() {
      story.told(Request.codes(Op.LOAD_CODES, "c", "l", ITEM, 2), Answer.of(Outcome.LOST, ""));
    }

    private Grant with(Grant claim, String... codes) {
      return new Grant(
          claim.id(),
          claim.user(),
          claim.key(),
          ITEM,
          1,
          claim.state(),
          0,
          0,
          "",
          "",
          List.of(codes));
    }

    private Grant buy(String user, String... codes) {
      Grant claim = with(story.commit(user, user, Grant.CONFIRMED), codes);
      story.claims.put(claim.id(), claim);
      return story.told(Story.claim(user, user), Outcome.DONE, claim);
    }

    @Test
    void oneForEachPasses() {
      buy("ann", "l/0");
      buy("bob", "l/1");
      assertThat(story.violations()).isEmpty();
    }

    @Test
    void twoClaimsShareOne() {
      buy("ann", "l/0");
      buy("bob", "l/0");
      assertBroken(story, "code l/0 went to [claim 1, claim 2]");
    }

    @Test
    void aConfirmedUnitHasNone() {
      buy("ann");
      assertBroken(story, "should have 1 of its item's codes");
    }

    @Test
    void aRepeatShowsAnother() {
      story.told(Story.claim("ann", "ann"), Outcome.REPEATED, with(buy("ann", "l/0"), "l/1"));
      assertBroken(story, "the ledger has other codes");
    }

    @Test
    void aRefundedOneGoesBackOnSale() {
      Grant claim = buy("ann", "l/0");
      story.settle(Op.REFUND, claim, "claim.refunded", Grant.CANCELLED);
      assertBroken(story, "in part");
    }
  }

  @Nested
  class Carts {
    private final Story story = sale(List.of(), 0);

    Carts() {
      story.told(
          Request.basket("c", "b", "ann", Map.of(ITEM, 1L)),
          Outcome.DONE,
          story.change("claim.held", "b", line("1", ITEM, 1)));
    }

    private Grant line(String id, String item, long quantity) {
      return new Grant(id, "ann", "b", item, quantity, Grant.HELD, 900_000_000, 0, "b1", "");
    }

    private void change(Map<String, Long> wanted) {
      story.told(
          Request.cart(Op.CHANGE_BASKET, "c", "x", "b1", wanted),
          Outcome.DONE,
          story.change("claim.changed", "x", line("1", ITEM, 2)));
    }

    @Test
    void aWholeChangePasses() {
      change(Map.of(ITEM, 2L));
      story.refuse(
          Request.cart(Op.CONFIRM_BASKET, "c", "pay", "b1", Map.of(ITEM, 1L)), "basket_changed");
      story.told(
          Request.cart(Op.CONFIRM_BASKET, "c", "pay2", "b1", Map.of(ITEM, 2L)),
          Outcome.DONE,
          story.change("claim.confirmed", "pay2", line("1", ITEM, 2).in(Grant.CONFIRMED)));
      assertThat(story.violations()).isEmpty();
    }

    @Test
    void aChangeIsMadeInPart() {
      change(Map.of(ITEM, 2L, "case", 1L));
      assertBroken(story, "in part");
    }

    @Test
    void aLineJoinsUnasked() {
      story.change("claim.held", "", line("2", ITEM, 1));
      assertBroken(story, "nobody asked for the cart");
    }

    @Test
    void anotherCartIsConfirmedThanWasPaidFor() {
      change(Map.of(ITEM, 2L));
      story.told(
          Request.cart(Op.CONFIRM_BASKET, "c", "pay", "b1", Map.of(ITEM, 1L)),
          Outcome.DONE,
          story.change("claim.confirmed", "pay", line("1", ITEM, 2).in(Grant.CONFIRMED)));
      assertBroken(story, "does not bear out");
    }

    @Test
    void aChangeThatFitsIsRefused() {
      story
          .after(2_000)
          .refuse(Request.cart(Op.CHANGE_BASKET, "c", "x", "b1", Map.of(ITEM, 2L)), "sold_out");
      assertBroken(story, "justifies");
    }
  }

  @Test
  void aStrangerIsServedEarlyOrAMemberIsNot() {
    Story story = sale(List.of(), 500_000);
    story.buy("ann", "a");
    story.refuse(Story.claim("bob", "b").in(Terms.VIP), "not_started");
    assertBroken(story, "before its tier's start");
    assertBroken(story, "justifies");
  }

  @Test
  void aUserWaitsForTooManyItems() {
    Story story = sale(List.of(), 0);
    for (String item : List.of(ITEM, "case")) {
      story.changes.add(
          new Change(
              story.changes.size() + 1,
              "entry.made",
              story.nowMicros,
              item,
              null,
              null,
              "",
              0,
              new Turn(item, "ann", item, item, 3, Turn.WAITING)));
    }
    assertBroken(story, "one more than its user may wait with");
  }
}
