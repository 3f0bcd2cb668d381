package dev.doorbuster.model;

import static dev.doorbuster.rig.Answers.drawn;
import static dev.doorbuster.rig.Answers.granted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.doorbuster.Claim;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawnBatch;
import dev.doorbuster.Guarantee;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.rules.draw.DrawCommand;
import dev.doorbuster.internal.rules.stock.StepCommand;
import dev.doorbuster.rig.Rolls;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Wheels over many days, on a clock that the test sets. The proof of each must hold. */
class WheelDaysTest {
  private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

  /** The week has a day of 23 hours. */
  private static final ZonedDateTime START = ZonedDateTime.of(2027, 3, 25, 0, 0, 0, 0, ZONE);

  private int keys;

  private static Instant day(int number) {
    return START.plusDays(number - 1).toInstant();
  }

  /** Returns the moment by the manual's formula, written apart from the engine's. */
  private static Instant moment(int day) {
    long length = Duration.between(day(day), day(day + 1)).toMillis();
    return day(day)
        .plusMillis(
            Rolls.below(
                length, HexFormat.of().parseHex(MemoryLedger.SEED), "release\nphone\n" + day));
  }

  private static MemoryLedger onePhoneADay(Settings.Builder settings) {
    return new MemoryLedger(
        settings.timeZone(ZONE).build(),
        List.of(
            ItemSpec.of("phone", 7)
                .withProbability(BigDecimal.ONE)
                .withRelease(new Release(day(1), Duration.ofDays(1), 1, true))),
        day(1));
  }

  /** Returns the claims that a crowd of new users wins at one instant. */
  private List<Claim> crowd(MemoryLedger ledger, Instant at, int users) {
    Draft draft = ledger.at(at).open();
    List<Claim> won =
        IntStream.range(0, users)
            .mapToObj(
                i -> drawn(draft.decide(DrawCommand.of(DrawRequest.of("u" + ++keys, "k")))).claim())
            .filter(Objects::nonNull)
            .toList();
    ledger.commit(draft);
    return won;
  }

  @Test
  void underSteadyTrafficEachPhoneGoesToTheFirstDrawFromItsMomentOn() {
    MemoryLedger ledger = onePhoneADay(Settings.draw());
    List<Instant> won = new ArrayList<>();
    for (Instant at = day(1); !at.isAfter(day(8)); at = at.plusSeconds(1_800)) {
      crowd(ledger, at, 2).forEach(claim -> won.add(claim.createdAt()));
    }
    assertThat(won).hasSize(7);
    for (int day = 1; day <= 7; day++) {
      assertThat(won.get(day - 1)).isBetween(moment(day), moment(day).plusSeconds(1_800));
    }
    ledger.endAndProve();
  }

  @Test
  void aCrowdInTheFirstMinuteGetsOnlyThePhoneThatCarriedOver() {
    MemoryLedger ledger = onePhoneADay(Settings.draw());
    List<Integer> won = new ArrayList<>();
    for (int day : List.of(1, 2, 3, 6, 7)) {
      won.add(
          crowd(ledger, day(day), 50).size() + crowd(ledger, day(day).plusSeconds(59), 50).size());
    }
    assertThat(won).containsExactly(0, 1, 1, 3, 1);
    assertThat(crowd(ledger, moment(7).minusMillis(1), 5)).isEmpty();
    assertThat(crowd(ledger, moment(7), 5)).hasSize(1);
    ledger.endAndProve();
  }

  @Test
  void whatIsReadAndStoredIsTheSameOnEitherSideOfTheMoment() {
    MemoryLedger ledger = onePhoneADay(Settings.draw());
    Snapshot stored = ledger.snapshot();
    Object before = ledger.at(moment(1).minusMillis(1)).decide(new TickCommand(null));
    assertThat(ledger.at(moment(1)).decide(new TickCommand(null))).isEqualTo(before);
    assertThat(ledger.events()).hasSize(1);
    assertThat(Features.dueAt(stored)).isEqualTo(Snapshot.NEVER);
  }

  @Test
  void aLateConfirmationDoesNotShowTheMomentEither() {
    MemoryLedger ledger = onePhoneADay(Settings.draw().hold(Duration.ofMillis(1)));
    Claim expired = crowd(ledger, moment(1), 1).get(0);
    granted(
        ledger.decide(
            StepCommand.confirm(
                ConfirmRequest.of(crowd(ledger, moment(1).plusMillis(1), 1).get(0).id()))));
    assertThat(crowd(ledger, day(2), 1)).isEmpty();

    granted(
        ledger.decide(StepCommand.confirm(ConfirmRequest.of(expired.id()).withIfAvailable(true))));

    assertThat(crowd(ledger, moment(2), 1)).isEmpty();
    ledger.endAndProve();
  }

  @Test
  void tenAtOnceGiveWhatTenSinglyDoFromTheSameSeed() {
    Supplier<MemoryLedger> wheel =
        () ->
            new MemoryLedger(
                Settings.draw().fallback("pen").guarantee(new Guarantee(2, "cap")).build(),
                List.of(
                    ItemSpec.of("mug", 2).withProbability(new BigDecimal("0.4")),
                    ItemSpec.of("cap", 2),
                    ItemSpec.of("pen", 4)),
                day(1));
    MemoryLedger singly = wheel.get();
    DrawnBatch ten =
        (DrawnBatch) wheel.get().decide(DrawCommand.batch(DrawRequest.of("ann", "k"), 10));

    for (Draw draw : ten.draws()) {
      assertThat(drawn(singly.decide(DrawCommand.of(DrawRequest.of("ann", "k" + ++keys)))))
          .extracting(Draw::number, Draw::roll, Draw::prize)
          .containsExactly(draw.number(), draw.roll(), draw.prize());
    }
    assertThat(ten.draws()).hasSize(10).extracting(Draw::prize).contains("mug", "cap", "pen");
  }

  /** The engine's rules and the verifier's were written apart, and must agree on any history. */
  @Test
  @Tag("slow")
  void theProofOfAnyHistoryHolds() {
    Set<String> types = new TreeSet<>();
    for (int seed = 0; seed < Integer.getInteger("histories", 60); seed++) {
      MemoryLedger ledger = new WheelHistory(new Random(seed), ZONE, day(1)).run(250);
      assertThatCode(ledger::endAndProve).as("history %s", seed).doesNotThrowAnyException();
      ledger.events().forEach(event -> types.add(event.type()));
    }
    assertThat(types)
        .contains(
            "claim.confirmed_late",
            "claim.extended",
            "claim.refunded",
            "item.removed",
            "item.added",
            "lost");
  }
}
