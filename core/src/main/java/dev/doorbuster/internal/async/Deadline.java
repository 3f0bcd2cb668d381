package dev.doorbuster.internal.async;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The race between a call's commit and its time limit. A caller hears {@code unavailable} only if
 * the call can no longer commit, and every caller hears something within five seconds.
 */
public class Deadline {
  /** A call that is not committing by then has failed. */
  public static final long WORK_NANOS = MILLISECONDS.toNanos(4000);

  /** A commit that has been sent is given a little longer. */
  public static final long COMMIT_NANOS = MILLISECONDS.toNanos(4500);

  private static final int WAITING = 0;
  private static final int COMMITTING = 1;
  private static final int ANSWERED = 2;
  private static final AtomicIntegerFieldUpdater<Deadline> STATE =
      AtomicIntegerFieldUpdater.newUpdater(Deadline.class, "state");

  private final long startedNanos;
  private volatile int state;

  public Deadline(long startedNanos) {
    this.startedNanos = startedNanos;
  }

  public final long age(long nanos) {
    return nanos - startedNanos;
  }

  public final boolean answered() {
    return state == ANSWERED;
  }

  /** Tells whether the call may commit. After a yes, it cannot be answered {@code unavailable}. */
  public final boolean startCommit(long nanos) {
    return age(nanos) < WORK_NANOS
        && (STATE.compareAndSet(this, WAITING, COMMITTING) || committing());
  }

  /** Tells whether a commit was started, and is not known to have failed. */
  public final boolean committing() {
    return state == COMMITTING;
  }

  /** Notes that the commit that was started certainly did not take place. */
  public final void notCommitted() {
    STATE.compareAndSet(this, COMMITTING, WAITING);
  }

  /** Takes the right to answer, which only the first to ask gets. */
  protected final boolean finish() {
    return STATE.getAndSet(this, ANSWERED) != ANSWERED;
  }

  /** If the time is up, takes the right to answer and returns what to answer with. */
  public final @Nullable DoorbusterException expire(long nanos) {
    if (age(nanos) >= WORK_NANOS && STATE.compareAndSet(this, WAITING, ANSWERED)) {
      return late();
    }
    return age(nanos) >= COMMIT_NANOS && STATE.compareAndSet(this, COMMITTING, ANSWERED)
        ? outcomeUnknown("no reply in time")
        : null;
  }

  public static DoorbusterException late() {
    return DoorbusterException.of(Code.UNAVAILABLE, "the ledger did not answer in time");
  }

  public static DoorbusterException outcomeUnknown(String why) {
    return DoorbusterException.of(
        Code.OUTCOME_UNKNOWN,
        "the ledger may have committed this (%s): repeat it with the same key",
        why);
  }
}
