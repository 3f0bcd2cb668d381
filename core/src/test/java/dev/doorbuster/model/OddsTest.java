package dev.doorbuster.model;

import static dev.doorbuster.rig.Answers.drawn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.DrawRequest;
import dev.doorbuster.Drawn;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Loaded;
import dev.doorbuster.internal.rules.draw.DrawCommand;
import dev.doorbuster.rig.Rolls;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which roll wins what, and how often. */
class OddsTest {
  private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");
  private static final long PLENTY = 1_000_000;

  /** What chi-square with four degrees of freedom passes once in a thousand times. */
  private static final double CHI_SQUARE_MAX = 18.47;

  @ParameterizedTest
  @CsvSource({
    // probabilities, roll, the place of its owner or 0
    "0 0.000000001 0 0.5, 0,         2",
    "0 0.000000001 0 0.5, 1,         4",
    "0 0.000000001 0 0.5, 500000000, 4",
    "0 0.000000001 0 0.5, 500000001, 0",
    "0.1 0.2 0.7,         99999999,  1",
    "0.1 0.2 0.7,         100000000, 2",
    "0.1 0.2 0.7,         299999999, 2",
    "0.1 0.2 0.7,         300000000, 3",
    "0.1 0.2 0.7 0,       999999999, 3",
    "0.999999999,         999999998, 1",
    "0.999999999,         999999999, 0",
    "0 0,                 0,         0",
  })
  void rangeEdgesAreExact(String probabilities, int roll, int owner) {
    List<ItemSpec> prizes = new ArrayList<>();
    for (String probability : probabilities.split(" ", -1)) {
      prizes.add(prize("p" + prizes.size(), 1, probability));
    }
    assertThat(
            MemoryLedger.created(Settings.draw().build(), prizes, NOON).items().ownerOf(roll, null))
        .isEqualTo(owner);
  }

  @Test
  void aRollWinsFromTheFirstNumberOfItsRangeToTheLast() {
    int roll = Rolls.byTheManual(HexFormat.of().parseHex(MemoryLedger.SEED), "ann", 1);
    for (int before = roll - 1; before <= roll + 1; before++) {
      List<ItemSpec> prizes =
          List.of(
              prize("below", 1, BigDecimal.valueOf(before, 9).toPlainString()),
              prize("single", 1, "0.000000001"));
      Object answer =
          new MemoryLedger(Settings.draw().build(), prizes, NOON)
              .decide(DrawCommand.of(DrawRequest.of("ann", "k")));
      assertThat(drawn(answer).prize())
          .isEqualTo(before < roll ? null : before == roll ? "single" : "below");
    }
  }

  @Test
  @Tag("slow")
  void aMillionDrawsMatchTheOdds() {
    Map<String, Integer> wins =
        draw(
            1_000_000,
            prize("phone", PLENTY, "0.0005"),
            prize("never", PLENTY, "0"),
            prize("mug", PLENTY, "0.1"),
            prize("pen", PLENTY, "0.25"),
            prize("pin", PLENTY, "0.03"));
    Map<String, Double> odds =
        Map.of("phone", 0.0005, "mug", 0.1, "pen", 0.25, "pin", 0.03, "null", 0.6195);
    assertThat(wins).containsOnlyKeys(odds.keySet());
    double chiSquare = 0;
    for (Map.Entry<String, Double> prize : odds.entrySet()) {
      double expected = prize.getValue() * 1_000_000;
      chiSquare += Math.pow(wins.get(prize.getKey()) - expected, 2) / expected;
    }
    assertThat(chiSquare).isLessThan(CHI_SQUARE_MAX);
  }

  @Test
  void aPrizeRunningOutRaisesNoOthersRate() {
    ItemSpec mug = prize("mug", PLENTY, "0.1");
    Map<String, Integer> ample = draw(20_000, prize("phone", PLENTY, "0.5"), mug);
    Map<String, Integer> scarce = draw(20_000, prize("phone", 3, "0.5"), mug);
    assertThat(scarce).containsEntry("phone", 3).containsEntry("mug", ample.get("mug"));
  }

  /** Counts the prizes of ten draws a user. */
  private static Map<String, Integer> draw(int draws, ItemSpec... prizes) {
    Snapshot campaign = MemoryLedger.created(Settings.draw().build(), List.of(prizes), NOON);
    Map<String, Integer> wins = new HashMap<>();
    for (int i = 0; i < draws; ) {
      Draft draft = new Draft(campaign, NOON.toEpochMilli(), Loaded.FOR_NEWCOMER);
      for (int last = i + 1_000; i < last; i++) {
        Drawn drawn =
            (Drawn) draft.decide(DrawCommand.of(DrawRequest.of("u" + i / 10, "k" + i % 10)));
        wins.merge(String.valueOf(drawn.draw().prize()), 1, Integer::sum);
      }
      campaign = draft.after();
    }
    return wins;
  }

  private static ItemSpec prize(String id, long stock, String probability) {
    return ItemSpec.of(id, stock).withProbability(new BigDecimal(probability));
  }
}
