package dev.doorbuster.internal.async;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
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

  /** The database's time less the ticker's. A reply leaves it open by as long as that took. */
  private record Offset(long least, long most) {
    boolean fits(@Nullable Offset known) {
      return known != null
          && known.most >= least - JUMP_MILLIS
          && known.least <= most + JUMP_MILLIS;
    }

    /** Moves what was known only as far as this reply demands. */
    Offset narrow(Offset known) {
      return new Offset(
          Math.max(least, Math.min(known.least, most)),
          Math.min(most, Math.max(known.most, least)));
    }
  }

  private final Ticker ticker;
  private final WallClock wall;
  private final LongSupplier machineMillis;

  private @Nullable Offset believed;
  private @Nullable Offset former;
  private @Nullable Offset doubted;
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
    long took = received - sent;
    Offset offset = new Offset(reading - received, reading - sent);
    if (believed == null || offset.fits(believed)) {
      believed = believed == null ? offset : offset.narrow(believed);
      doubted = null;
      return reading;
    }
    if (doubted != null && offset.fits(doubted)) {
      doubted = offset.narrow(doubted);
    } else {
      doubted = offset;
      doubtedSince = received;
      steps++;
      LOG.warn("The database's clock has jumped by {} s", (offset.least - believed.least) / 1000);
    }
    // Going back destroys nothing, and going home is no news: one more clock is proof enough.
    boolean corrected =
        Math.abs(reading - machineMillis.getAsLong()) <= JUMP_MILLIS + took
            && (offset.least < believed.least || offset.fits(former));
    if (!corrected && received - doubtedSince < DOUBT_MILLIS) {
      return received + believed.least;
    }
    former = believed;
    believed = doubted;
    doubted = null;
    return reading;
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
