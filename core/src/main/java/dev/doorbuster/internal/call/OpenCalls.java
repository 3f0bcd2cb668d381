package dev.doorbuster.internal.call;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Every call that waits on this node. It fails those that run out of time, wherever they are. */
public final class OpenCalls {
  private final Queue<Call<?>> calls = new ConcurrentLinkedQueue<>();

  public void add(Call<?> call) {
    calls.add(call);
  }

  /** Runs on the timer, and never blocks. */
  public void watch(long nanos) {
    calls.removeIf(
        call -> {
          call.failIfOverdue(nanos);
          return call.answered();
        });
  }
}
