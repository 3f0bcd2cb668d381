package dev.doorbuster.model;

import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.outcome;
import static dev.doorbuster.rig.Answers.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.stock.Order;
import dev.doorbuster.internal.rules.stock.RefundCommand;
import dev.doorbuster.internal.rules.stock.StepCommand;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The millisecond at which items open, units are released and daily limits turn. */
class PaceAndDayTest {
  private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

  @ParameterizedTest
  @CsvSource({"999, not_started", "1000, granted", "1999, granted", "2000, ended"})
  void anItemsStartIsInclusiveAndItsEndExclusive(long millis, String expected) {
    MemoryLedger ledger =
        sale(
            Settings.sale(),
            phone(1).withStartsAt(NOON.plusSeconds(1)).withEndsAt(NOON.plusSeconds(2)),
            NOON);

    assertThat(outcome(ledger.at(NOON.plusMillis(millis)).decide(buy("ann", "k"))))
        .isEqualTo(expected);
  }

  /** The view's snapshot is from before the moment, and its clock may be a little ahead. */
  @ParameterizedTest
  @CsvSource({
    "999, not_started",
    "1000, sold_out",
    "4999, sold_out",
    "5000, ",
    "9000, ",
    "10000, ended"
  })
  void theViewNeverRefusesWhatTimeAloneHasOpened(long millis, String expected) {
    ItemSpec item =
        phone(1)
            .withStartsAt(NOON.plusSeconds(1))
            .withEndsAt(NOON.plusSeconds(9))
            .withRelease(Release.of(NOON.plusSeconds(5), Duration.ofHours(1), 1));
    Snapshot old = sale(Settings.sale(), item, NOON).snapshot();

    Refusal refusal = buy("ann", "k").refusalForNewcomer(old, NOON.toEpochMilli() + millis);

    assertThat(refusal == null ? null : outcome(refusal)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "Asia/Shanghai, 2027-06-17T16:00:00Z, 24",
    "Europe/Berlin, 2027-03-27T23:00:00Z, 23",
    "Europe/Berlin, 2027-10-30T22:00:00Z, 25"
  })
  void dailyReleasesAndLimitsTurnAtLocalMidnight(ZoneId zone, Instant dawn, int hours) {
    Instant midnight = dawn.plusSeconds(hours * 3_600L);
    MemoryLedger ledger =
        sale(
            Settings.sale().timeZone(zone).limits(List.of(Limit.of("daily", 1).withDaily(true))),
            phone(9).withRelease(Release.of(dawn, Duration.ofDays(1), 1)),
            dawn);
    Claim yesterdays = granted(ledger.decide(buy("ann", "k1")));

    ledger.at(midnight.minusMillis(1));
    refused(Code.USER_LIMIT, ledger.decide(buy("ann", "k2")));
    assertThat(refused(Code.SOLD_OUT, ledger.decide(buy("bob", "k"))).nextReleaseAt())
        .isEqualTo(midnight);

    granted(ledger.at(midnight).decide(buy("ann", "k2")));
    cancelled(
        ledger.decide(StepCommand.cancel(CancelRequest.of(yesterdays.id()).withRefund(true))));
    refused(Code.USER_LIMIT, ledger.decide(buy("ann", "k3")));
    granted(ledger.decide(buy("bob", "k")));
  }

  @Test
  void unsoldUnitsCarryOverAndOnesWrittenOffAreNotReleasedAgain() {
    MemoryLedger ledger =
        sale(Settings.sale(), phone(5).withRelease(Release.of(NOON, Duration.ofHours(1), 2)), NOON);
    Claim damaged = granted(ledger.decide(buy("ann", "k")));
    ledger.decide(new RefundCommand(damaged.id(), new Refund(1, false), "r", Note.none()));

    assertThat(Stream.of(0, 1, 2, 99))
        .extracting(
            hours ->
                ledger
                    .snapshot()
                    .campaign(NOON.plusSeconds(3600L * hours).toEpochMilli())
                    .items()
                    .get(0)
                    .available())
        .containsExactly(1L, 3L, 4L, 4L);
  }

  @Test
  void withNoRefillALateConfirmationReusesWhatItsClaimSpent() {
    MemoryLedger ledger =
        sale(
            Settings.sale()
                .hold(Duration.ofMinutes(1))
                .limits(List.of(Limit.of("once", 1).withRefill(false))),
            phone(9),
            NOON);
    Claim held = granted(ledger.decide(buy("ann", "k")));
    ledger.at(NOON.plusSeconds(60));

    refused(Code.USER_LIMIT, ledger.decide(buy("ann", "k2")));
    granted(ledger.decide(StepCommand.confirm(ConfirmRequest.of(held.id()).withIfAvailable(true))));
    assertThat(ledger.counters().values()).containsExactly(1L);
  }

  @Test
  void anOfferThatWasNeverConfirmedRefillsEvenSo() {
    MemoryLedger ledger =
        sale(
            Settings.sale()
                .hold(Duration.ofMinutes(1))
                .waitlist(true)
                .limits(List.of(Limit.of("once", 1).withRefill(false))),
            phone(9),
            NOON);
    ledger.decide(EnterCommand.of(ClaimRequest.of("ann", "phone", "k"), 1));
    refused(Code.USER_LIMIT, ledger.decide(buy("ann", "k2")));

    granted(ledger.at(NOON.plusSeconds(60)).decide(buy("ann", "k2")));
  }

  private static ItemSpec phone(long stock) {
    return ItemSpec.of("phone", stock);
  }

  private static MemoryLedger sale(Settings.Builder settings, ItemSpec item, Instant now) {
    return new MemoryLedger(settings.build(), List.of(item), now);
  }

  private static Order<ClaimResult> buy(String user, String key) {
    return Order.of(ClaimRequest.of(user, "phone", key));
  }
}
