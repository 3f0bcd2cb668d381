package dev.doorbuster.internal.ledger;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Await;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The ticker stands at 0, so a wait that begins an hour earlier ends only by arrivals. */
@Timeout(60)
class GatheringTest {
  private static final long AN_HOUR_EARLY = -HOURS.toNanos(1);

  private final Gathering gathering = new Gathering();

  @Test
  void theWorkerWaitsUntilAsManyHaveComeAsWereAnswered() throws InterruptedException {
    gathering.answer(3, 0, () -> 0, () -> gathering.arrived(2));
    Thread worker = new Thread(() -> gathering.await(AN_HOUR_EARLY));
    worker.start();
    Await.until("the worker to wait", () -> worker.getState() == Thread.State.TIMED_WAITING);

    gathering.arrived(5);

    worker.join();
  }

  @Test
  void aLoneCallerIsNeverWaitedFor() {
    assertThat(waitsAfter(1)).isFalse();
  }

  @Test
  void callersWhoDoNotComeBackAreSoonHardlyWaitedFor() {
    int waits = 0;
    for (int batch = 0; batch < 1000; batch++) {
      waits += waitsAfter(2) ? 1 : 0;
    }
    assertThat(waits).isBetween(5, 15);
  }

  /** Only a wait takes the interrupt, and nobody has come by then. */
  private boolean waitsAfter(int answered) {
    gathering.answer(answered, 0, () -> 0, () -> {});
    Thread.currentThread().interrupt();
    gathering.await(AN_HOUR_EARLY);
    return !Thread.interrupted();
  }
}
