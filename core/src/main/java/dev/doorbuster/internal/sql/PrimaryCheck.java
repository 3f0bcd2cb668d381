package dev.doorbuster.internal.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.async.Ticker;
import java.sql.SQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves the pool off an old primary that is left read-only. The pool's own test passes there, and
 * reads would be stale, so such connections are ended.
 */
final class PrimaryCheck {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);
  private static final long SAMPLE_NANOS = SECONDS.toNanos(1);

  /** How long a pool may keep an idle connection to the old primary. */
  private static final long SUSPECT_NANOS = MINUTES.toNanos(30);

  /** After this many read-only connections in a row, there is no other server to move to yet. */
  private static final int DISCARDS_MAX = 32;

  private static final long LOOK_AGAIN_NANOS = MILLISECONDS.toNanos(250);

  private final Ticker ticker;
  private volatile long nextSampleNanos;
  private volatile long suspectUntilNanos;
  private volatile boolean readOnly;
  private int discards;
  private long discardedNanos;

  PrimaryCheck(Ticker ticker) {
    this.ticker = ticker;
    this.nextSampleNanos = ticker.nanos();
    this.suspectUntilNanos = nextSampleNanos;
    this.discardedNanos = nextSampleNanos;
  }

  /** A node may start on a replica, to audit or to export. */
  void start(Session session) throws SQLException {
    if (isReadOnly(session)) {
      synchronized (this) {
        discards = DISCARDS_MAX;
      }
      onReadOnly(session);
    }
  }

  /** Tells whether no connection has led to a server that takes writes. */
  boolean readOnly() {
    return readOnly;
  }

  /** Ends a connection whose write was refused, and has every other checked before its use. */
  void suspect(Session session) {
    suspectUntilNanos = ticker.nanos() + SUSPECT_NANOS;
    if (!readOnly) {
      session.discard();
    }
  }

  /** Tells whether to use a connection that was just borrowed. If not, its close ends it. */
  boolean accepts(Session session) throws SQLException {
    long now = ticker.nanos();
    if (now - nextSampleNanos < 0 && now - suspectUntilNanos >= 0) {
      return true;
    }
    nextSampleNanos = now + SAMPLE_NANOS;
    if (isReadOnly(session)) {
      return onReadOnly(session);
    }
    onWritable();
    return true;
  }

  private static boolean isReadOnly(Session session) throws SQLException {
    boolean found = session.dialect().readOnly(session);
    session.rollback();
    return found;
  }

  private synchronized boolean onReadOnly(Session session) {
    long now = ticker.nanos();
    suspectUntilNanos = now + SUSPECT_NANOS;
    if (discards < DISCARDS_MAX) {
      discards++;
      session.discard();
      return false;
    }
    if (!readOnly) {
      readOnly = true;
      LOG.warn("The ledger is read-only: this node sells nothing until it reaches a primary");
    }
    if (now - discardedNanos > LOOK_AGAIN_NANOS) {
      discardedNanos = now;
      session.discard();
    }
    return true;
  }

  private synchronized void onWritable() {
    discards = 0;
    if (readOnly) {
      readOnly = false;
      LOG.info("The ledger is no longer read-only");
    }
  }
}
