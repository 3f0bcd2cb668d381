package dev.doorbuster.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.doorbuster.bench.measure.Pace.Phase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class MeasureTest {
  private static final long SECOND = 1_000_000_000;
  private static final Pace THOUSAND_CALLS =
      Pace.flatOut(Phase.ROUND, Duration.ofMinutes(1)).atMost(1000);

  private final Report report = new Report("test");

  @Test
  void theJsonHoldsTheMedianAndTheSpread() {
    List.of(30.0, 1000.0, 10.0).forEach(rate -> report.add(Report.PER_SECOND, "odd", rate));
    List.of(4.0, 1.0, 9.0, 2.0).forEach(rate -> report.add(Report.PER_SECOND, "even", rate));
    JsonNode json = report.toJson();
    assertThat(json.at("/perSecond/odd").asDouble()).isEqualTo(30);
    assertThat(json.at("/perSecond/even").asDouble()).isEqualTo(3);
    assertThat(json.at("/perSecondMin/odd").asDouble()).isEqualTo(10);
    assertThat(json.at("/perSecondMax/odd").asDouble()).isEqualTo(1000);
  }

  @Test
  void theTableHasAColumnForAContenderWithNoSetting() {
    report.setting("tuned", "4 threads");
    report.add("heapMiB", "plain", 17);
    assertThat(report.toTable()).containsPattern("tuned +plain\n").containsPattern("heapMiB +17\n");
  }

  @Test
  void aTargetIsJudgedBeforeRoundingAndLeftOutWithoutItsPeer() {
    report.atLeast("just short", 19.99999, 20);
    report.atMost("on the line", 1.25, 1.25);
    report.atLeast("no peer", 5 / report.rate("absent"), 20);
    assertThat(report.toJson().findValuesAsText("met")).containsExactly("false", "true");
  }

  @Test
  void onlyExpectedAnswersCount() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    Load async =
        Load.async(
            16,
            () -> {
              int call = calls.getAndIncrement();
              return switch (call % 4) {
                case 0 -> CompletableFuture.completedFuture(true);
                case 1 -> CompletableFuture.supplyAsync(() -> true);
                case 2 -> CompletableFuture.supplyAsync(() -> false);
                default -> throw new IllegalStateException("a fault that the test asks for");
              };
            },
            (Boolean answer) -> answer);
    for (Load load : List.of(async, Load.blocking(4, () -> calls.getAndIncrement() % 2 == 0))) {
      Sample sample = load.run(THOUSAND_CALLS);
      assertThat(List.of(sample.expected(), sample.unexpected())).containsExactly(500L, 500L);
    }
  }

  @Test
  void aStallIsChargedToEveryCallThatItHeldUp() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    Load stallsOnce =
        Load.blocking(
            1,
            () -> {
              Thread.sleep(calls.getAndIncrement() == 0 ? 200 : 0);
              return true;
            });
    Sample sample = stallsOnce.run(Pace.fixedRate(Duration.ofMillis(100), 1000));
    assertThat(sample.latencyNanos().getTotalCount()).isEqualTo(100);
    assertThat(sample.latencyNanos().getMinValue()).isGreaterThan(SECOND / 10 * 99 / 100);
  }

  @Test
  void eachContenderRunsAtItsBestSettingInAlternatingOrder() throws Exception {
    List<String> order = new ArrayList<>();
    AtomicLong cost = new AtomicLong();
    Contender peer =
        Contender.tuned(
            "peer",
            "threads",
            List.of(1, 8, 64, 256),
            threads -> steady("peer", threads == 64 ? 500 : 100, order, cost));
    new Contest(plan(Set.of()), report, () -> Map.of("cpu", (double) cost.get()))
        .run(Contender.of("ours", "", steady("ours", 2000, order, cost)).untimed(), peer.untimed());
    assertThat(order).containsExactly("ours", "peer", "peer", "ours", "ours", "peer");
    JsonNode json = report.toJson();
    assertThat(json.at("/settings/peer").asText()).isEqualTo("64 threads");
    assertThat(json.at("/perSecond/peer").asDouble()).isEqualTo(500);
    assertThat(json.at("/perOperation/cpu/ours").asDouble()).isEqualTo(0.5);
    assertThat(json.at("/perOperation/cpu/peer").asDouble()).isEqualTo(2);
  }

  @Test
  void aFailedCheckEndsTheRun() {
    Trial.Setup oversells =
        pace ->
            Trial.of(unused -> new Sample(1, 0, SECOND, null))
                .checked(
                    sample -> {
                      throw new IllegalStateException("oversold");
                    });
    assertThatThrownBy(
            () ->
                new Contest(plan(Set.of()), report, Map::of).run(Contender.of("a", "", oversells)))
        .hasMessage("oversold");
  }

  @Test
  void aMisspeltContenderIsRefused() {
    Contender only = Contender.of("a", "", steady("a", 1, new ArrayList<>(), new AtomicLong()));
    assertThatThrownBy(() -> new Contest(plan(Set.of("a", "b")), report, Map::of).run(only))
        .isInstanceOf(BadUsage.class)
        .hasMessageContaining("b");
  }

  @Test
  void idsAreHexDigits() {
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      long bits = random.nextLong();
      long digits = Ids.lowNibblesAsHex(bits);
      for (int shift = 0; shift < 64; shift += 8) {
        assertThat((char) ((digits >>> shift) & 0xff))
            .isEqualTo(Character.forDigit((int) ((bits >>> shift) & 0xf), 16));
      }
    }
  }

  private static Plan plan(Set<String> only) {
    return new Plan(3, Duration.ofSeconds(1), only, 1, null);
  }

  /** A contender that reports a rate and spends 1,000 in a trial, without taking any time. */
  private static Trial.Setup steady(String name, long rate, List<String> order, AtomicLong cost) {
    return unused ->
        Trial.of(
            pace -> {
              if (pace.phase() == Phase.ROUND) {
                order.add(name);
              }
              cost.addAndGet(1000);
              return new Sample(rate, 0, SECOND, null);
            });
  }
}
