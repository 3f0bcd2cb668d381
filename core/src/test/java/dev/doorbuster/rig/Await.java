package dev.doorbuster.rig;

import static dev.doorbuster.testkit.Await.patiently;
import static dev.doorbuster.testkit.Await.pause;

import dev.doorbuster.DoorbusterException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import org.assertj.core.api.Assertions;

/** Waits, with limits generous enough for a busy machine. */
public final class Await {

  private Await() {}

  /** Runs the check until it passes. */
  public static void eventually(Runnable check) {
    patiently().ignoreException(DoorbusterException.class).untilAsserted(check::run);
  }

  public static void until(String what, BooleanSupplier condition) {
    eventually(() -> Assertions.assertThat(condition.getAsBoolean()).as(what).isTrue());
  }

  /** Returns once the moment is past. The databases under test share this machine's clock. */
  public static void pass(Instant moment) {
    sleep(Math.max(0, Duration.between(Instant.now(), moment).toMillis() + 5));
  }

  /** Waits out the one second for which another node's refusal may be stale. */
  public static void outStaleness() {
    sleep(1_050);
  }

  public static void sleep(long millis) {
    pause(Duration.ofMillis(millis));
  }
}
