package dev.doorbuster.rig;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;

/** Runs a task over and over beside a test. Stopping it fails if the task ever did. */
public final class Repeating {
  private Repeating() {}

  /** Runs the task once, and then every so often for as long as the body takes. */
  public static void during(Runnable body, long everyMillis, Runnable task) {
    task.run();
    ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    try {
      Future<?> repeats = thread.scheduleWithFixedDelay(task, 0, everyMillis, MILLISECONDS);
      body.run();
      assertThat(repeats).as("the task beside the test").isNotDone();
    } finally {
      thread.shutdown();
      Await.until("the task beside the test stops", thread::isTerminated);
    }
  }
}
