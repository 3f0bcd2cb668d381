package dev.doorbuster.testkit;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits for a condition. One that throws counts as not met yet. */
public final class Await {
  /** Generous, since it is only ever reached by a failure, or on a very busy machine. */
  private static final Duration DEFAULT_LIMIT = Duration.ofSeconds(60);

  private static final Duration POLL = Duration.ofMillis(20);

  private Await() {}

  public static void until(Callable<Boolean> condition) {
    until("the condition", DEFAULT_LIMIT, condition);
  }

  public static void until(String what, Callable<Boolean> condition) {
    until(what, DEFAULT_LIMIT, condition);
  }

  public static void until(Duration limit, Callable<Boolean> condition) {
    until("the condition", limit, condition);
  }

  /** Returns once the condition holds, and throws after the limit. */
  public static void until(String what, Duration limit, Callable<Boolean> condition) {
    patiently().alias(what).atMost(limit).ignoreExceptions().until(condition);
  }

  /** Polls at once and often, on the caller's thread, and leaves other threads' faults alone. */
  public static ConditionFactory patiently() {
    return Awaitility.await()
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(POLL)
        .atMost(DEFAULT_LIMIT);
  }

  /** Lets real time pass, for faults that must last a while. */
  public static void pause(Duration duration) {
    try {
      Thread.sleep(duration.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting", e);
    }
  }
}
