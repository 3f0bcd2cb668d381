package dev.doorbuster.model;

import static dev.doorbuster.Code.ENDED;
import static dev.doorbuster.Code.PAUSED;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.outcome;
import static dev.doorbuster.rig.Answers.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.campaign.EditCommand;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.rules.stock.Order;
import dev.doorbuster.internal.rules.stock.StepCommand;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The order of refusals, and the millisecond at which each thing happens. */
class ClaimTableTest {
  private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

  @ParameterizedTest
  @CsvSource({
    // Ann has bought one unit under the key "old".
    // state, limit, left, item, key, quantity, outcome
    "ENDED,     1, 0, tablet, old, 1, not_found",
    "ENDED,     1, 0, phone,  old, 1, repeated",
    "PAUSED,    1, 0, phone,  old, 1, repeated",
    "SCHEDULED, 1, 0, phone,  old, 1, repeated",
    "ENDED,     1, 0, phone,  old, 2, key_reused",
    "ENDED,     1, 0, phone,  new, 1, ended",
    "PAUSED,    1, 0, phone,  new, 1, paused",
    "SCHEDULED, 1, 0, phone,  new, 1, not_started",
    "OPEN,      1, 0, phone,  new, 1, user_limit",
    "OPEN,      3, 9, phone,  new, 3, user_limit",
    "OPEN,      2, 0, phone,  new, 1, sold_out",
    "OPEN,      9, 2, phone,  new, 3, sold_out",
    "OPEN,      4, 3, phone,  new, 3, granted",
  })
  void theFirstRuleThatAppliesWins(
      CampaignState state,
      long limit,
      long left,
      String item,
      String key,
      int quantity,
      String expected) {
    Settings.Builder settings = Settings.sale().userLimit(limit);
    MemoryLedger ledger = sale(settings, left + 1);
    granted(ledger.decide(buy("ann", "old")));
    ledger.decide(
        switch (state) {
          case SCHEDULED ->
              new EditCommand(1, settings.startsAt(NOON.plusSeconds(1)).build(), Note.none());
          case OPEN -> new TickCommand(null);
          case PAUSED -> Lifecycle.moveTo(Phase.PAUSED, Note.none());
          case ENDED -> Lifecycle.moveTo(Phase.ENDED, Note.none());
        });
    ClaimRequest request = ClaimRequest.of("ann", item, key).withQuantity(quantity);
    assertThat(outcome(ledger.decide(Order.of(request)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"999, not_started", "1000, granted", "1999, granted", "2000, ended"})
  void theStartIsInclusiveAndTheEndExclusive(long millis, String expected) {
    MemoryLedger ledger =
        sale(Settings.sale().startsAt(NOON.plusSeconds(1)).endsAt(NOON.plusSeconds(2)), 1);
    assertThat(outcome(ledger.at(NOON.plusMillis(millis)).decide(buy("ann", "k"))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"999, sold_out, granted", "1000, granted, hold_expired"})
  void aHoldRunsOutAtItsTime(long millis, String rival, String confirmation) {
    MemoryLedger ledger = sale(Settings.sale().hold(Duration.ofSeconds(1)), 1);
    String claim = granted(ledger.decide(buy("ann", "k"))).id();
    ledger.at(NOON.plusMillis(millis));
    assertThat(outcome(ledger.decide(buy("bob", "k")))).isEqualTo(rival);
    assertThat(outcome(ledger.decide(StepCommand.confirm(ConfirmRequest.of(claim)))))
        .isEqualTo(confirmation);
  }

  @Test
  void aClockSetBackNeitherReopensTheSaleNorRunsItsTimesBackwards() {
    MemoryLedger ledger =
        sale(Settings.sale().startsAt(NOON.plusSeconds(5)).endsAt(NOON.plusSeconds(10)), 9);
    Claim first = granted(ledger.at(NOON.plusSeconds(9)).decide(buy("ann", "k")));
    assertThat(granted(ledger.at(NOON).decide(buy("bob", "k"))).createdAt())
        .isEqualTo(first.createdAt());
    refused(ENDED, ledger.at(NOON.plusSeconds(10)).decide(buy("cy", "k")));
    refused(ENDED, ledger.at(NOON.plusSeconds(9)).decide(buy("cy", "k")));
  }

  private static MemoryLedger sale(Settings.Builder settings, long stock) {
    return new MemoryLedger(settings.build(), List.of(ItemSpec.of("phone", stock)), NOON);
  }

  private static Command<?> buy(String user, String key) {
    return Order.of(ClaimRequest.of(user, "phone", key));
  }
}
