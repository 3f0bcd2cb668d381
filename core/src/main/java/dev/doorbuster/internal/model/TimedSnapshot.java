package dev.doorbuster.internal.model;

import java.util.concurrent.TimeUnit;

/**
 * A campaign as a query found it.
 *
 * @param sentNanos when the query was sent, by this JVM's timer
 * @param clock the database's time during the query
 */
public record TimedSnapshot(Snapshot snapshot, long sentNanos, long clock) {
  /** How far a refusal may be behind the ledger. */
  public static final long STALE_MILLIS = 1000;

  private static final long STALE_NANOS = TimeUnit.MILLISECONDS.toNanos(STALE_MILLIS);

  public boolean fresh(long nanos) {
    return nanos - sentNanos < STALE_NANOS;
  }

  /** Returns the database's time, erring late, so that nothing due is taken to be still ahead. */
  public long now(long nanos) {
    return clock + Math.max(0, nanos - sentNanos) / 1_000_000 + 1;
  }

  public TimedSnapshot with(Snapshot changed) {
    return new TimedSnapshot(changed, sentNanos, clock);
  }
}
