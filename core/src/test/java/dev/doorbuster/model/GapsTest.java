package dev.doorbuster.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.internal.model.Gaps;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GapsTest {
  /** The numbers in use are 1 to 3, 100 to 101, and 500 on. */
  private static final Gaps GAPS =
      Gaps.NONE.with(new Gaps.Range(3, 100), 1, true).with(new Gaps.Range(101, 500), 2, true);

  @ParameterizedTest
  @CsvSource({
    "0, 3, 3",
    "0, 4, 100",
    "3, 1, 100",
    "50, 1, 100",
    "99, 2, 101",
    "2, 4, 500",
    "100, 3, 501",
    "500, 7, 507"
  })
  void countingOnPassesOverTheGaps(long from, long events, long expected) {
    assertThat(GAPS.plus(from, events)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "3, 2, 494",
    "50, 3, 447",
    "100, 3, 398",
    "101, 100, 398",
    "500, 101, 0",
    "501, 500, 0"
  })
  void soDoesCountingBack(long seq, long previous, long skippedAfter) {
    assertThat(GAPS.previous(seq)).isEqualTo(previous);
    assertThat(GAPS.skippedAfter(seq)).isEqualTo(skippedAfter);
  }
}
