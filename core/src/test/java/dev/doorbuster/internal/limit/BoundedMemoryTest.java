package dev.doorbuster.internal.limit;

import static dev.doorbuster.limit.Algorithm.FIXED_WINDOW;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.limit.Rule;
import org.junit.jupiter.api.Test;

class BoundedMemoryTest {
  private final TestClock clock = new TestClock(null);

  @Test
  void aFloodOfNewKeysNeitherGrowsTheCountersNorFreesABusyKey() {
    LocalCounters counters = new LocalCounters(clock::nanoTime, 1 << 20);
    Rule rule = Rule.of(FIXED_WINDOW, 3, ofHours(1));
    int busyAllowed = 0;
    for (int i = 0; i < 50_000; i++) {
      assertThat(counters.take("key-" + i, rule, 1)).isZero();
      if (i % 100 == 0 && counters.take("busy", rule, 1) == 0) {
        busyAllowed++;
      }
    }
    assertThat(busyAllowed).isEqualTo(3);
    assertThat(counters.size()).isBetween(4_000L, 5_000L);
  }

  @Test
  void aRefusalIsKeptUntilItsWaitIsOverAndAtMostASecond() {
    Refusals<String, String> refusals = new Refusals<>(clock::nanoTime);
    refusals.remember("short", "no", 300);
    refusals.remember("long", "no", 60_000);
    clock.advanceMicros(299_999);
    assertThat(refusals.recall("short").ageMillis()).isEqualTo(299);
    clock.advanceMicros(1);
    assertThat(refusals.recall("short")).isNull();
    clock.advanceMicros(699_999);
    assertThat(refusals.recall("long")).isNotNull();
    clock.advanceMicros(1);
    assertThat(refusals.recall("long")).isNull();
  }

  @Test
  void refusalsBeyondTheBoundAreNotKeptUntilOthersLapse() {
    Refusals<Integer, String> refusals = new Refusals<>(clock::nanoTime);
    for (int key = 0; key <= 65_536; key++) {
      refusals.remember(key, "no", 5000);
    }
    assertThat(refusals.recall(65_535)).isNotNull();
    assertThat(refusals.recall(65_536)).isNull();
    clock.advanceMicros(1_000_000);
    refusals.remember(65_536, "no", 5000);
    assertThat(refusals.recall(65_536)).isNotNull();
  }
}
