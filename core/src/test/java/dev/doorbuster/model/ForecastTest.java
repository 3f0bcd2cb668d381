package dev.doorbuster.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.DrawRequest;
import dev.doorbuster.Forecast;
import dev.doorbuster.Guarantee;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.rules.draw.DrawCommand;
import dev.doorbuster.internal.rules.draw.TrialRun;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forecasts against what the rules must give, at sizes that are played whole and in samples. */
class ForecastTest {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
  private static final Duration DAY = Duration.ofDays(1);
  private static final long PLENTY = 1_000_000_000;

  private static Settings.Builder days(int days) {
    return Settings.draw().endsAt(START.plus(DAY.multipliedBy(days)));
  }

  private static ItemSpec prize(String id, long stock, String odds) {
    return ItemSpec.of(id, stock).withProbability(new BigDecimal(odds));
  }

  private static List<Forecast> forecast(MemoryLedger draw, long perDay, long perUser) {
    return TrialRun.forecast(
        draw.snapshot(), START.toEpochMilli(), new TrialRun.Crowd(perDay, perUser, null));
  }

  private static double meanWon(Forecast prize) {
    return prize.prize().stock()
        - prize.trials().stream().mapToLong(Forecast.Trial::left).average().orElseThrow();
  }

  @Test
  void aGuaranteeTakesWhatTheOddsWouldLeave() {
    MemoryLedger draw =
        new MemoryLedger(
            days(7).guarantee(new Guarantee(4, "mug")).build(),
            List.of(prize("mug", 50, "0.024")),
            START);

    assertThat(meanWon(forecast(draw, 100, 1).get(0))).isBetween(12.0, 22.0);
    assertThat(forecast(draw, 100, 5).get(0).trials())
        .allSatisfy(
            trial ->
                assertThat(trial.runsOutAt())
                    .isBetween("2030-01-03T00:00:00Z", "2030-01-03T18:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource({"300", "3000000"})
  void aSampleWinsAsOftenAsUsersWhoReallyDraw(long perDay) {
    Settings.Builder settings =
        days(4)
            .chancesPerDay(2)
            .guarantee(new Guarantee(3, "pen"))
            .fallback("thanks")
            .limits(List.of(Limit.of("daily", 1).withTag("big").withDaily(true)));
    List<ItemSpec> prizes =
        List.of(
            prize("mug", PLENTY, "0.2").withUserLimit(1L),
            prize("hat", PLENTY, "0.3").withTags(List.of("big")),
            ItemSpec.of("pen", PLENTY),
            ItemSpec.of("thanks", PLENTY));
    MemoryLedger real = new MemoryLedger(settings.build(), prizes, START);
    List<Forecast> forecast = forecast(real, perDay, 4);

    for (int i = 0; i < 4_000; i++) {
      real.at(START.plus(DAY.multipliedBy(i / 2_000)));
      real.decide(DrawCommand.of(DrawRequest.of("u" + i % 1_000, "k" + i)));
    }

    for (int i = 0; i < prizes.size(); i++) {
      double share = real.campaign().items().get(i).sold() / 4_000.0;
      assertThat(meanWon(forecast.get(i)) / (4 * perDay))
          .as(prizes.get(i).id())
          .isBetween(share * 0.8, share * 1.2);
    }
  }

  @Test
  void aRarePrizeIsNoRarerInASample() {
    MemoryLedger draw =
        new MemoryLedger(Settings.draw().build(), List.of(prize("car", 1_000, "0.0000001")), START);

    assertThat(meanWon(forecast(draw, 10_000_000, 3).get(0))).isBetween(340.0, 392.0);
  }

  @Test
  void itTellsNothingOfTheSeed() {
    Settings settings = days(2).build();
    List<ItemSpec> prizes =
        List.of(prize("car", 1, "1").withRelease(new Release(START, DAY, 1, true)));

    List<Forecast> one = forecast(new MemoryLedger(settings, prizes, START), 500, 1);

    assertThat(one)
        .isEqualTo(forecast(new MemoryLedger(settings, prizes, START, "ab".repeat(32)), 500, 1));
    assertThat(one.get(0).trials().stream().map(Forecast.Trial::runsOutAt).distinct())
        .hasSizeGreaterThan(5);
  }

  @ParameterizedTest
  @CsvSource({"0, 100", "1, 0"})
  void chancesAreGivenOnlyWhereThereAreNoOthers(long chances, double won) {
    Settings settings = days(1).chancesTotal(chances).guarantee(new Guarantee(1, "a")).build();
    MemoryLedger draw = new MemoryLedger(settings, List.of(ItemSpec.of("a", 500)), START);

    assertThat(meanWon(forecast(draw, 200, 2).get(0))).isEqualTo(won);
  }
}
