package dev.doorbuster.model;

import static dev.doorbuster.Code.NO_CHANCES;
import static dev.doorbuster.rig.Answers.drawn;
import static dev.doorbuster.rig.Answers.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Chances;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.draw.DrawCommand;
import dev.doorbuster.internal.rules.draw.GiveCommand;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Days turn at midnight in the campaign's zone, however long they were. */
class DailyChancesTest {
  @ParameterizedTest
  @CsvSource({
    // zone, the day's first instant, its hours
    "Asia/Shanghai,    2027-06-17T16:00:00Z, 24",
    "Asia/Kathmandu,   2027-06-17T18:15:00Z, 24",
    "Europe/Berlin,    2027-03-27T23:00:00Z, 23",
    "Europe/Berlin,    2027-10-30T22:00:00Z, 25",
    // This day has no 00:00: the clocks went from 23:59 to 01:00.
    "America/Santiago, 2023-09-03T04:00:00Z, 23",
    "America/Santiago, 2023-09-02T04:00:00Z, 24",
  })
  void chancesReturnAtMidnight(ZoneId zone, Instant dawn, int hours) {
    Instant midnight = dawn.plusSeconds(hours * 3_600L);
    MemoryLedger ledger =
        wheel(Settings.draw().timeZone(zone).chancesPerDay(1), dawn.minusMillis(1));
    drawn(ledger.decide(spin("the day before")));
    drawn(ledger.at(dawn).decide(spin("first")));
    refused(NO_CHANCES, ledger.at(midnight.minusMillis(1)).decide(spin("second")));
    assertThat(ledger.chances("ann"))
        .extracting(Chances::left, Chances::resetsAt)
        .containsExactly(0L, midnight);
    assertThat(ledger.at(midnight).chances("ann").left()).isEqualTo(1);
    drawn(ledger.decide(spin("second")));
  }

  @Test
  void theTotalOutlastsTheDaysAndGivenChancesCountTowardNeither() {
    Instant monday = Instant.parse("2030-01-07T12:00:00Z");
    MemoryLedger ledger = wheel(Settings.draw().chancesTotal(3).chancesPerDay(2), monday);
    ledger.decide(new GiveCommand("ann", 2, "gift", Note.none()));
    assertThat(Stream.of("1", "2", "3").map(key -> drawn(ledger.decide(spin(key))).chancesLeft()))
        .containsExactly(3L, 2L, 1L);
    ledger.at(monday.plus(Duration.ofDays(1)));
    assertThat(Stream.of("4", "5").map(key -> drawn(ledger.decide(spin(key))).chancesLeft()))
        .containsExactly(1L, 0L);
    refused(NO_CHANCES, ledger.at(monday.plus(Duration.ofDays(2))).decide(spin("6")));
  }

  private static MemoryLedger wheel(Settings.Builder settings, Instant now) {
    return new MemoryLedger(settings.build(), List.of(ItemSpec.of("phone", 1)), now);
  }

  private static Command<?> spin(String key) {
    return DrawCommand.of(DrawRequest.of("ann", key));
  }
}
