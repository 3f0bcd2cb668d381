package dev.doorbuster.bench.measure;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** One trial's clock: whether another call may start, when it is due, and how late it ended. */
final class Timetable {
  /** A parked thread wakes about this late, which would hide a gap between two quick contenders. */
  private static final long SPIN_NANOS = 120_000;

  private static final double SPIN_PER_SECOND_MAX = 2_500;

  private final Pace pace;
  private final @Nullable Histogram latencyNanos;
  private final AtomicLong started = new AtomicLong();
  private final AtomicReference<@Nullable Throwable> firstFault = new AtomicReference<>();
  private final long startNanos;
  private volatile boolean over;

  Timetable(Pace pace) {
    this.pace = pace;
    this.latencyNanos = pace.timetabled() ? new ConcurrentHistogram(3) : null;
    this.startNanos = System.nanoTime();
  }

  /** Tells whether another flat-out call may start. */
  boolean mayStart() {
    return !over
        && (pace.callsMax() == Long.MAX_VALUE || started.getAndIncrement() < pace.callsMax());
  }

  long nanosLeft() {
    return startNanos + pace.time().toNanos() - System.nanoTime();
  }

  void end() {
    over = true;
  }

  /** Waits for the next arrival and returns its time since the start, or -1 after the last. */
  long awaitArrival(boolean maySpin) {
    long index = started.getAndIncrement();
    if (index >= pace.callsMax()) {
      return -1;
    }
    long dueNanos = (long) (index * 1e9 / pace.arrivalsPerSecond());
    long spinNanos = maySpin && pace.arrivalsPerSecond() <= SPIN_PER_SECOND_MAX ? SPIN_NANOS : 0;
    for (long wait = dueNanos - elapsedNanos(); wait > 0; wait = dueNanos - elapsedNanos()) {
      if (wait > spinNanos) {
        LockSupport.parkNanos(wait - spinNanos);
      } else {
        Thread.onSpinWait();
      }
    }
    return dueNanos;
  }

  /** Counts from when the call was due, so a stall is charged to every call that it held up. */
  void answered(long dueNanos) {
    if (latencyNanos != null) {
      latencyNanos.recordValue(elapsedNanos() - dueNanos);
    }
  }

  void failed(Throwable fault) {
    if (firstFault.compareAndSet(null, fault)) {
      System.err.println("  a call failed: " + fault);
    }
  }

  Sample sample(long expected, long unexpected) {
    return new Sample(expected, unexpected, elapsedNanos(), latencyNanos);
  }

  private long elapsedNanos() {
    return System.nanoTime() - startNanos;
  }
}
