package dev.doorbuster.internal.ledger;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.view.View;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CampaignQueueTest {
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
    LedgerScheduler mute = new LedgerScheduler(1, () -> 0);
    CampaignQueue queue =
        new CampaignQueue(new View("c", new AtomicLong(), seen -> true), mute, null, null);
    queue.decided(MILLISECONDS.toNanos(earlierMillis));
    queue.decided(MILLISECONDS.toNanos(lastMillis));
    Call<?> call = new Call<>(new TickCommand(null), 0, null, (answered, answer) -> {});
    queue.putBack(List.of(call));

    queue.watch(MILLISECONDS.toNanos(droppedAtMillis - 1));
    assertThat(call.answered()).isFalse();

    queue.watch(MILLISECONDS.toNanos(droppedAtMillis));
    assertThat(call.future()).isCompletedExceptionally();
  }
}
