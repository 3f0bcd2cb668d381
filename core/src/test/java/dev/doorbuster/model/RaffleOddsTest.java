package dev.doorbuster.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.doorbuster.Campaign;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Entry;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Raffle;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.rules.waitlist.DrawRaffleCommand;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import dev.doorbuster.internal.rules.waitlist.Raffles;
import dev.doorbuster.internal.rules.waitlist.Waitlist;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A raffle's order over many seeds. */
class RaffleOddsTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  private static final int SEEDS = 4_000;

  /** Returns a closed raffle, in which ann has the given weight, and then bo a weight of 1. */
  private static MemoryLedger closed(int seed, int weight) {
    Settings settings =
        Settings.sale()
            .hold(Duration.ofHours(1))
            .raffle(new Raffle(NOW.plusSeconds(1), "the beacon"))
            .build();
    MemoryLedger ledger =
        new MemoryLedger(settings, List.of(ItemSpec.of("shoe", 1)), NOW, "%064x".formatted(seed));
    ledger.decide(EnterCommand.of(ClaimRequest.of("ann", "shoe", "k"), weight));
    ledger.decide(EnterCommand.of(ClaimRequest.of("bo", "shoe", "k"), 1));
    ledger.at(NOW.plusSeconds(1)).decide(new TickCommand(null));
    return ledger;
  }

  private static List<EntryRecord> entries(Draft draft) {
    return draft.rows().read().stream().map(row -> ((EntryRow) row).entry()).toList();
  }

  private static boolean annComesFirst(int seed, int weight, String randomness) {
    MemoryLedger ledger = closed(seed, weight);
    ledger.decide(new DrawRaffleCommand(randomness, Note.none()));
    Draft draft = ledger.open();
    return Collections.min(
            entries(draft), Comparator.comparingLong(entry -> Waitlist.spot(draft, entry).place()))
        .user()
        .equals("ann");
  }

  /** The seeds are fixed, and the margin is four standard deviations or more. */
  @ParameterizedTest
  @CsvSource({"1, 2000", "3, 3000"})
  void anEntryComesFirstInProportionToItsWeight(int weight, long expected) {
    assertThat(IntStream.range(0, SEEDS).filter(seed -> annComesFirst(seed, weight, "7")).count())
        .isCloseTo(expected, within(130L));
  }

  @Test
  void evenTheSeedDoesNotTellTheOrderWithoutThePublicValue() {
    assertThat(IntStream.range(0, SEEDS).filter(value -> annComesFirst(1, 1, "" + value)).count())
        .isCloseTo(2_000L, within(130L));
  }

  @Test
  void beforeTheDrawOnlyTwoHashesDependOnTheSeed() {
    assertThat(readable(closed(1, 3)))
        .isEqualTo(readable(closed(2, 3)))
        .contains("user=ann", "seed=null", "ticket=null");
    Draft draft = closed(1, 3).open();
    assertThat(entries(draft))
        .hasSize(2)
        .allMatch(
            entry -> Raffles.ticket(draft, entry) == null && Waitlist.spot(draft, entry) == null);
  }

  private static String readable(MemoryLedger ledger) {
    Draft draft = ledger.open();
    Campaign campaign = ledger.campaign();
    return List.of(
            campaign,
            ledger.events(),
            entries(draft),
            entries(draft).stream().map(Entry::id).toList())
        .toString()
        .replace(campaign.commitment(), "commitment")
        .replace(campaign.entriesHash(), "entriesHash");
  }
}
