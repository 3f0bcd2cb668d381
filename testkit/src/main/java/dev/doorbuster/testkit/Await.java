package dev.doorbuster.testkit;

import java.time.Duration;
import java.util.concurrent.Callable;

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

  /** Returns once the condition holds, and throws an {@link AssertionError} after the limit. */
  public static void until(String what, Duration limit, Callable<Boolean> condition) {
    long deadlineNanos = System.nanoTime() + limit.toNanos();
    while (true) {
      Throwable failure = null;
      try {
        if (condition.call()) {
          return;
        }
      } catch (Exception | AssertionError e) {
        failure = e;
      }
      if (System.nanoTime() - deadlineNanos > 0) {
        throw new AssertionError("waited " + limit.toMillis() + " ms in vain for " + what, failure);
      }
      pause(POLL);
    }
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
