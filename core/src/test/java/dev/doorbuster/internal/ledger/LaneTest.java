package dev.doorbuster.internal.ledger;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.rules.Command;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaneTest {
  /** Else, on a slow database, the oldest call of every batch would spoil it for the others. */
  @ParameterizedTest
  @CsvSource({
    "5, 5, 3500",
    "1000, 1000, 2500",
    "5, 3000, 3500",
    "3000, 5, 3500",
    "3000, 3000, 2000"
  })
  void aCallIsDroppedWhenTooLittleTimeIsLeftForATransaction(
      long earlierMillis, long lastMillis, long droppedAtMillis) {
    Lane lane = new Lane(null, null);
    lane.decided(MILLISECONDS.toNanos(earlierMillis));
    lane.decided(MILLISECONDS.toNanos(lastMillis));
    Call call = new Call(new Command.Tick(), 0, null, (answered, answer) -> {});
    lane.putBack(List.of(call));

    lane.watch(MILLISECONDS.toNanos(droppedAtMillis - 1));
    assertThat(call.answered()).isFalse();

    lane.watch(MILLISECONDS.toNanos(droppedAtMillis));
    assertThat(call.future()).isCompletedExceptionally();
  }
}
