package dev.doorbuster.internal.async;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SteadyClockTest {
  private static final long START = 1_800_000_000_000L;

  private long millis;
  private final SteadyClock clock =
      new SteadyClock(() -> millis * 1_000_000, new WallClock(), () -> START + millis);

  /**
   * Each reading comes 25 s after the last. Errors are in seconds; the machine's clock is right.
   */
  @ParameterizedTest
  @CsvSource({
    "a wrong reading ahead,          0 86400 0,                     0 0 0",
    "a wrong reading behind,         0 -86400 0,                    0 0 0",
    "a small step,                   0 1 2,                         0 1 2",
    "a step that lasts,              0 500 500 500 500,             0 0 0 0 500",
    "one that keeps changing,        0 500 900 500 900,             0 0 0 0 0",
    "corrected after it was believed, 0 500 500 500 500 0,          0 0 0 0 500 0",
    "the same from behind,           0 -500 -500 -500 -500 0,       0 0 0 0 -500 0",
    "wrong from the start,           500 0 500,                     500 0 0"
  })
  void aJumpIsBelievedOnlyWhenItLastsOrIsACorrection(String story, String errors, String believed) {
    StringBuilder found = new StringBuilder();
    for (String error : errors.split(" ", -1)) {
      millis += 25_000;
      long now = clock.now(millis * 1_000_000, START + millis + 1000 * Long.parseLong(error));
      found.append(' ').append((now - START - millis) / 1000);
    }
    assertThat(found.substring(1)).as(story).isEqualTo(believed);
  }

  @Test
  void aSlowFirstReplyMakesNoJumpOfTheNext() {
    millis = 5_000;
    clock.now(0, START);
    assertThat(clock.now(millis * 1_000_000, START + millis)).isEqualTo(START + millis);
    assertThat(clock.steps()).isZero();
  }

  @Test
  void aStepThatIsFirstSeenInASlowReplyIsOneStep() {
    long step = 500_000;
    clock.now(0, START);
    millis = 5_000;
    clock.now(0, START + step);
    millis = 65_000;
    assertThat(clock.now(millis * 1_000_000, START + millis + step))
        .isEqualTo(START + millis + step);
    assertThat(clock.steps()).isOne();
  }

  @Test
  void aSlowReplyIsNoJump() {
    clock.now(0, START);
    millis = 30_000;
    assertThat(clock.now(1_000_000, START + 1)).isEqualTo(START + 1);
    assertThat(clock.now(millis * 1_000_000, START + millis)).isEqualTo(START + millis);
    assertThat(clock.steps()).isZero();
  }
}
