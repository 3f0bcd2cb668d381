package dev.doorbuster.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Entered;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Refused;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.stock.ImportClaimsCommand;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What makes a second import or entry the same as the first, and what an import takes. */
class RepeatsTest {
  private static final Instant NOW = Instant.parse("2027-06-18T12:00:00Z");

  private final MemoryLedger ledger =
      new MemoryLedger(
          Settings.sale().hold(Duration.ofMinutes(10)).waitlist(true).build(),
          List.of(
              ItemSpec.of("mug", 5),
              ItemSpec.of("hat", 5),
              ItemSpec.of("gone", 0),
              ItemSpec.of("gone too", 0)),
          NOW);

  @ParameterizedTest
  @CsvSource({
    "CONFIRMED, 0,    , CONFIRMED, 0, 2,",
    "CONFIRMED, 1,    , CONFIRMED, 0, 1,",
    "HELD,      0,    , HELD,      2, 0, 600",
    "HELD,      0,   1, HELD,      2, 0, 1",
    "HELD,      0,   0, EXPIRED,   0, 0, 0",
    "EXPIRED,   0, -60, EXPIRED,   0, 0, -60",
    "CANCELLED, 0,    , CANCELLED, 0, 0, 0"
  })
  void aRowTakesTheUnitsOfItsState(
      ClaimState given,
      int refunded,
      Integer expiresIn,
      ClaimState stored,
      long held,
      long sold,
      Integer expires) {
    ImportedClaim row =
        new ImportedClaim(1, "ann", "mug", "k", 2, given, refunded, null, null, after(expiresIn));

    assertThat(importing(row)).isEqualTo(1);
    assertThat(importing(row)).isEqualTo(0);

    assertThat(ledger.campaign().items().get(0))
        .returns(held, Item::held)
        .returns(sold, Item::sold);
    assertThat(((ClaimRow) ledger.open().rows().find("ann", "k")).claim())
        .returns(stored, Claim::state)
        .returns(after(expires), Claim::expiresAt);
  }

  @ParameterizedTest
  @CsvSource({
    "mug, 2, CONFIRMED, r, 0",
    "hat, 2, CONFIRMED, r, 1",
    "mug, 1, CONFIRMED, r,",
    "mug, 2, CONFIRMED, s,",
    "mug, 2, CANCELLED, r,",
    "mug, 2, HELD,      r,"
  })
  void aRowWithAKnownKeyIsTheSameOrAnotherLineOrRefused(
      String item, int quantity, ClaimState state, String reference, Integer added) {
    importing(new ImportedClaim(1, "ann", "mug", "k", 2, ClaimState.CONFIRMED, 0, "r", null, null));
    ImportedClaim second =
        new ImportedClaim(1, "ann", item, "k", quantity, state, 0, reference, null, null);

    Object answer = importing(second);

    if (added == null) {
      assertThat((DoorbusterException) answer).hasMessageContaining("another quantity, state or");
    } else {
      assertThat(List.of(answer, importing(second))).containsExactly(added, 0);
    }
  }

  @Test
  void theRowsOfOneImportMayTakeTheLastUnitAndNoMore() {
    ImportedClaim ann = ImportedClaim.of(1, "ann", "mug", "k", 3);

    assertThat((DoorbusterException) importing(ann, ImportedClaim.of(2, "bo", "mug", "k", 3)))
        .hasMessageContainingAll("Row 2", "5 units left", "take 6");
    assertThat(ledger.campaign().items().get(0).sold()).isZero();
    assertThat(importing(ann, ImportedClaim.of(2, "bo", "mug", "k", 2))).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "k,     gone,     2, r, 1, repeated",
    "k,     gone too, 2, r, 1, key_reused",
    "k,     gone,     1, r, 1, key_reused",
    "k,     gone,     2, s, 1, key_reused",
    "k,     gone,     2, r, 2, key_reused",
    "other, gone,     2, r, 1, already_entered",
    "other, gone too, 2, r, 1, entered"
  })
  void aSecondEntryIsARepeatOnlyIfAllOfItIsTheSame(
      String key, String item, int quantity, String reference, int weight, String expected) {
    ledger.decide(
        EnterCommand.of(ClaimRequest.of("ann", "gone", "k").withQuantity(2).withReference("r"), 1));

    Object answer =
        ledger.decide(
            EnterCommand.of(
                ClaimRequest.of("ann", item, key).withQuantity(quantity).withReference(reference),
                weight));

    assertThat(
            answer instanceof Entered entered
                ? entered.repeated() ? "repeated" : "entered"
                : ((Refused) answer).code().name())
        .isEqualToIgnoringCase(expected);
  }

  private Object importing(ImportedClaim... rows) {
    return ledger.decide(new ImportClaimsCommand(List.of(rows), 1, Note.none()));
  }

  private static Instant after(Integer seconds) {
    return seconds == null ? null : NOW.plusSeconds(seconds);
  }
}
