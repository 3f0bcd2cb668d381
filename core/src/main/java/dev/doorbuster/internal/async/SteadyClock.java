package dev.doorbuster.internal.async;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The database's time, less its jumps. A reading that disagrees with this node's ticker is not
 * believed until it has lasted a minute; until then, time goes on from before the jump. So a step
 * that is corrected in time expires, ends and dates nothing.
 */
public final class SteadyClock {
  /** A smaller step is taken as it comes. */
  public static final long JUMP_MILLIS = 2000;

  public static final long DOUBT_MILLIS = 60_000;

  private static final Logger LOG = LoggerFactory.getLogger(SteadyClock.class);
  private static final long NONE = Long.MIN_VALUE;

  private final Ticker ticker;
  private final WallClock wall;
  private final LongSupplier machineMillis;

  // Offsets are the database's time less the ticker's.
  private long believed = NONE;
  private long former = NONE;
  private long doubted = NONE;
  private long doubtedSince;
  private long steps;
  private volatile long holdsStandUntil;

  public SteadyClock(Ticker ticker, WallClock wall) {
    this(ticker, wall, ticker::ownMillis);
  }

  SteadyClock(Ticker ticker, WallClock wall, LongSupplier machineMillis) {
    this.ticker = ticker;
    this.wall = wall;
    this.machineMillis = machineMillis;
  }

  /** Returns the time to go by, given a reading by a query that was sent then and has returned. */
  public synchronized long now(long sentNanos, long reading) {
    if (wall.skippedMillis() != 0) {
      // A test has made the jump, and means it.
      return reading;
    }
    long sent = NANOSECONDS.toMillis(sentNanos);
    long received = NANOSECONDS.toMillis(ticker.nanos());
    long offset = reading - received;
    long took = received - sent;
    if (believed == NONE || explains(believed, offset, took)) {
      // A slow reply says little, so it moves the offset only as far as it must.
      believed = believed == NONE ? offset : Math.max(offset, Math.min(believed, offset + took));
      doubted = NONE;
      return reading;
    }
    if (!explains(doubted, offset, took)) {
      doubted = offset;
      doubtedSince = received;
      steps++;
      LOG.warn("The database's clock has jumped by {} s", (offset - believed) / 1000);
    }
    // Going back destroys nothing, and going home is no news: one more clock is proof enough.
    boolean corrected =
        Math.abs(reading - machineMillis.getAsLong()) <= JUMP_MILLIS + took
            && (offset < believed || explains(former, offset, took));
    if (!corrected && received - doubtedSince < DOUBT_MILLIS) {
      return received + believed;
    }
    former = believed;
    believed = offset;
    doubted = NONE;
    return reading;
  }

  private static boolean explains(long known, long offset, long tookMillis) {
    return known != NONE
        && known >= offset - JUMP_MILLIS
        && known <= offset + tookMillis + JUMP_MILLIS;
  }

  /** Returns the latest reading that this machine's own clock would agree to. */
  public long ownLatest() {
    return machineMillis.getAsLong() + wall.skippedMillis() + JUMP_MILLIS;
  }

  /** Returns the time before which no hold is to expire. */
  public long holdsStandUntil() {
    return holdsStandUntil;
  }

  public synchronized void keepHoldsUntil(long millis) {
    holdsStandUntil = Math.max(holdsStandUntil, millis);
  }

  /** Counts the jumps that have been seen. */
  public synchronized long steps() {
    return steps;
  }
}
