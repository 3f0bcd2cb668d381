package dev.doorbuster.acceptance;

import static dev.doorbuster.Code.HOLD_EXPIRED;
import static dev.doorbuster.Code.NOT_FOUND;
import static dev.doorbuster.Code.SOLD_OUT;
import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.outcome;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Event;
import dev.doorbuster.Query;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds: confirming, cancelling and expiring, with units going back exactly once. */
abstract class HoldCases extends Cases {
  HoldCases(Rig rig) {
    super(rig);
  }

  @ParameterizedTest
  @CsvSource({
    // from, call, outcome, state afterwards, available, held, sold, event
    "HELD,      confirm,     granted,         CONFIRMED, 3, 0, 2, claim.confirmed",
    "HELD,      ifAvailable, granted,         CONFIRMED, 3, 0, 2, claim.confirmed",
    "HELD,      cancel,      cancelled,       CANCELLED, 5, 0, 0, claim.cancelled",
    "HELD,      refund,      cancelled,       CANCELLED, 5, 0, 0, claim.cancelled",
    "CONFIRMED, confirm,     repeated,        CONFIRMED, 3, 0, 2, ",
    "CONFIRMED, cancel,      claim_confirmed, CONFIRMED, 3, 0, 2, ",
    "CONFIRMED, refund,      cancelled,       CANCELLED, 5, 0, 0, claim.refunded",
    "EXPIRED,   confirm,     hold_expired,    EXPIRED,   5, 0, 0, ",
    "EXPIRED,   ifAvailable, granted,         CONFIRMED, 3, 0, 2, claim.confirmed_late",
    "EXPIRED,   cancel,      cancelled,       CANCELLED, 5, 0, 0, claim.cancelled",
    "CANCELLED, confirm,     claim_cancelled, CANCELLED, 5, 0, 0, ",
    "CANCELLED, ifAvailable, claim_cancelled, CANCELLED, 5, 0, 0, ",
    "CANCELLED, cancel,      repeated,        CANCELLED, 5, 0, 0, ",
    "CANCELLED, refund,      repeated,        CANCELLED, 5, 0, 0, ",
  })
  void eachStateAnswersEachCall(
      ClaimState from,
      String call,
      String expected,
      ClaimState to,
      long available,
      long held,
      long sold,
      String event) {
    open(Settings.sale().hold(from == ClaimState.EXPIRED ? SHORT_HOLD : LONG_HOLD), 5);
    Claim claim = granted(a.claim(phone("ann").withQuantity(2)));
    switch (from) {
      case HELD -> assertPhones(3, 2, 0);
      case CONFIRMED -> granted(a.confirm(claim.id()));
      case CANCELLED -> cancelled(a.cancel(claim.id()));
      case EXPIRED -> expire(claim);
    }
    long version = a.get().version();

    Object answer =
        switch (call) {
          case "confirm" -> b.confirm(claim.id());
          case "ifAvailable" -> confirmLate(claim);
          case "cancel" -> b.cancel(claim.id());
          default -> b.cancel(CancelRequest.of(claim.id()).withRefund(true));
        };

    assertThat(outcome(answer)).isEqualTo(expected);
    assertThat(a.findClaim(claim.id()).orElseThrow().state()).isEqualTo(to);
    assertPhones(available, held, sold);
    assertThat(a.events(version, 10))
        .extracting(Event::type)
        .isEqualTo(Stream.ofNullable(event).toList());
  }

  @Test
  void aHoldCarriesItsTimesAndKeepsThemThroughAnEdit() {
    open(Settings.sale().hold(LONG_HOLD), 5);
    Claim held = granted(buy("ann"));
    assertThat(held.state()).isEqualTo(ClaimState.HELD);
    assertThat(held.expiresAt()).isEqualTo(held.createdAt().plus(LONG_HOLD));
    assertThat(held.confirmedAt()).isNull();
    holdFor(Duration.ofMillis(1));
    Claim confirmed = granted(b.confirm(held.id()));
    assertThat(confirmed.expiresAt()).isEqualTo(held.expiresAt());
    assertThat(confirmed.confirmedAt()).isAfterOrEqualTo(held.createdAt());
    Claim refunded = cancelled(a.cancel(CancelRequest.of(held.id()).withRefund(true)));
    assertThat(refunded.confirmedAt()).isEqualTo(confirmed.confirmedAt());
    assertThat(refunded.cancelledAt()).isAfterOrEqualTo(confirmed.confirmedAt());
  }

  @Test
  void twoCancelsAndTheExpiryTogetherGiveTheUnitsBackOnce() {
    open(Settings.sale().hold(SHORT_HOLD), 5);
    for (int round = 0; round < 4; round++) {
      Claim claim = granted(a.claim(phone("u" + round).withQuantity(2)));
      Await.pass(claim.expiresAt().minusMillis(4L * round));
      assertThat(Crowd.of(2, i -> either(i).cancelAsync(CancelRequest.of(claim.id()))).outcomes())
          .isEqualTo(Map.of("cancelled", 1, "repeated", 1));
      assertPhones(5, 0, 0);
    }
  }

  @Test
  void ofAConfirmAndACancelTogetherExactlyOneWins() {
    open(Settings.sale().hold(LONG_HOLD), 100);
    List<Claim> claims = Crowd.buyers("u", 100, "phone", a).claims();
    Crowd race =
        Crowd.of(
            200,
            i ->
                i % 2 == 0
                    ? either(i / 2).confirmAsync(ConfirmRequest.of(claims.get(i / 2).id()))
                    : either(i / 2 + 1).cancelAsync(CancelRequest.of(claims.get(i / 2).id())));
    for (int i = 0; i < 200; i += 2) {
      assertThat(outcome(race.answers().get(i)) + " " + outcome(race.answers().get(i + 1)))
          .isIn("granted claim_confirmed", "claim_cancelled cancelled");
    }
    assertPhones(100 - race.claims().size(), 0, race.claims().size());
  }

  @Test
  void aLateConfirmCannotTakeAUnitThatSomebodyElseHas() {
    open(Settings.sale().hold(SHORT_HOLD), 1);
    Claim late = granted(buy("ann"));
    holdFor(LONG_HOLD);
    Await.pass(late.expiresAt());
    eventually(() -> granted(b.claim(phone("bob"))));
    assertThat(refused(HOLD_EXPIRED, a.confirm(late.id())).claim().state())
        .isEqualTo(ClaimState.EXPIRED);
    refused(HOLD_EXPIRED, confirmLate(late));
    assertPhones(0, 1, 0);
  }

  @Test
  void aLateConfirmHeedsTheLimitAndAPauseButNotTheEnd() {
    open(Settings.sale().hold(SHORT_HOLD).userLimit(1), 5);
    Claim late = granted(buy("ann"));
    holdFor(LONG_HOLD);
    Await.pass(late.expiresAt());
    // No sweep need have run: the ledger expires what is due before it says user_limit.
    Claim second = granted(a.claim(phone("ann", "2")));
    refused(HOLD_EXPIRED, confirmLate(late));
    cancelled(a.cancel(second.id()));
    a.pause(NONE);
    refused(Code.PAUSED, confirmLate(late));
    a.end(NONE);
    granted(confirmLate(late));
    assertPhones(4, 0, 1);
  }

  @Test
  void aHoldIsExpiredAtItsTimeWhetherOrNotASweepHasRun() {
    open(Settings.sale().hold(SHORT_HOLD), 5);
    Claim claim = granted(buy("ann"));
    Await.pass(claim.expiresAt());
    assertThat(b.findClaim(claim.id()).orElseThrow().state()).isEqualTo(ClaimState.EXPIRED);
    assertThat(b.claims(Query.all().withState(ClaimState.HELD)).items()).isEmpty();
    assertThat(b.claims(Query.all().withState(ClaimState.EXPIRED)).items()).hasSize(1);
    refused(HOLD_EXPIRED, b.confirm(claim.id()));
  }

  @Test
  void unitsComeBackWithNoRequestToTriggerIt() {
    open(Settings.sale().hold(SHORT_HOLD), 3);
    granted(a.claim(phone("ann").withQuantity(3)));
    Await.until("the sweep has run", () -> rig.heldInTable(id) == 0);
    assertPhones(3, 0, 0);
    Event expiry = b.events(a.get().version() - 1, 1).get(0);
    assertThat(expiry.type()).isEqualTo("claim.expired");
    assertThat(expiry.note().role()).isEqualTo(Role.SYSTEM);
  }

  @Test
  void aCancelledUnitAndAllowanceAreOnSaleAtOnceOnThatNodeAndSoonOnTheOther() {
    open(Settings.sale().hold(LONG_HOLD).userLimit(1), 1);
    Claim first = granted(buy("ann"));
    refused(SOLD_OUT, buy("bob"));
    cancelled(a.cancel(first.id()));
    Claim second = granted(buy("bob"));
    cancelled(a.cancel(second.id()));
    Claim third = granted(a.claim(phone("ann", "2")));
    refused(SOLD_OUT, b.claim(phone("cy")));
    cancelled(a.cancel(third.id()));
    Await.outStaleness();
    granted(b.claim(phone("cy")));
  }

  @Test
  void holdsCanBeSettledWhilePausedAndAfterTheEnd() {
    open(Settings.sale().hold(LONG_HOLD), 4);
    List<Claim> claims = Crowd.buyers("u", 4, "phone", a).claims();
    a.pause(NONE);
    granted(b.confirm(claims.get(0).id()));
    cancelled(b.cancel(claims.get(1).id()));
    a.end(NONE);
    granted(b.confirm(claims.get(2).id()));
    cancelled(b.cancel(claims.get(3).id()));
    assertPhones(2, 0, 2);
  }

  @Test
  void anIdThatIsNoClaimsIsNotFound() {
    open(Settings.sale().hold(LONG_HOLD), 1);
    String real = granted(buy("ann")).id();
    for (String claim :
        List.of("999", "1", "-1", "", "abc", "9".repeat(40), "0" + real, "+" + real, "x\0")) {
      assertThat(a.findClaim(claim)).as(claim).isEmpty();
      fails(NOT_FOUND, () -> a.confirm(claim));
      fails(NOT_FOUND, () -> a.cancel(claim));
    }
    assertPhones(0, 1, 0);
  }

  private ClaimResult confirmLate(Claim claim) {
    return b.confirm(ConfirmRequest.of(claim.id()).withIfAvailable(true));
  }

  /** Has the expiry written, without waiting for a sweep. */
  private void expire(Claim claim) {
    Await.pass(claim.expiresAt());
    refused(HOLD_EXPIRED, a.confirm(claim.id()));
    Await.until("the expiry is written", () -> types(a).contains("claim.expired"));
  }

  @Test
  void anIdFromAnotherCampaignNamesNobodysClaim() {
    open(Settings.sale().hold(LONG_HOLD), 1);
    granted(buy("ann"));
    String foreign = granted(rig.sale(id + "-other", Settings.sale(), 1).claim(phone("ann"))).id();

    fails(Code.NOT_FOUND, () -> a.confirm(foreign));
    fails(Code.NOT_FOUND, () -> a.cancel(foreign));
    assertThat(a.findClaim(foreign)).isEmpty();
    assertPhones(0, 1, 0);
  }
}
