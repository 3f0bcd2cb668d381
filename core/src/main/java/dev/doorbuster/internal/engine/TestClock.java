package dev.doorbuster.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.async.WallClock;
import dev.doorbuster.internal.delivery.Subscriptions;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.store.CampaignList;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Moves the time of a node that has its ledger to itself, and no Redis. It is for tests. */
public final class TestClock {
  /** Work that is due again and again must not make a long advance endless. */
  private static final int STOPS_MAX = 1_000;

  private static final int PATIENCE_SECONDS = 30;

  // A ticker holds under 300 years.
  private static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

  private final Database database;
  private final WallClock clock;
  private final Runnable poll;
  private final Subscriptions subscriptions;

  TestClock(Database database, Runnable poll, Subscriptions subscriptions) {
    this.database = database;
    this.clock = database.wallClock();
    this.poll = poll;
    this.subscriptions = subscriptions;
  }

  public Instant now() {
    return Instant.ofEpochMilli(clock.millis());
  }

  /** Sets the time of a ledger that is still empty. */
  public void startAt(Instant time) {
    if (time.isBefore(EARLIEST) || time.isAfter(LATEST)) {
      throw DoorbusterException.invalid("time", "%s is not from 2000 to 2200", time);
    }
    clock.skip(time.toEpochMilli() - clock.millis());
  }

  /**
   * Stops wherever work falls due, so that what it starts, such as an offer to the next in line,
   * can run out in the same advance.
   */
  public synchronized void advance(Duration time) {
    if (time.isNegative() || time.compareTo(Duration.between(now(), LATEST)) > 0) {
      throw DoorbusterException.invalid("time", "%s is not from 0 up to the year 2200", time);
    }
    settle();
    long leftMillis = time.toMillis();
    for (int stops = 1; leftMillis > 0; stops++) {
      long stepMillis =
          stops < STOPS_MAX ? Math.min(leftMillis, Math.max(0, millisUntilDue())) : leftMillis;
      clock.skip(stepMillis);
      leftMillis -= stepMillis;
      doDueWork();
    }
    settle();
  }

  private void settle() {
    doDueWork();
    await("a subscription's handler", this::delivered);
  }

  private void doDueWork() {
    long now = clock.millis();
    await(
        "the ledger's due work",
        () -> {
          poll.run();
          return database.read(CampaignList::nextDue) > now;
        });
  }

  private long millisUntilDue() {
    return database.read(CampaignList::nextDue) - clock.millis();
  }

  /** A handler that has thrown is left to its own retries. */
  private boolean delivered() {
    return subscriptions.backlogs().stream()
        .filter(backlog -> subscriptions.isOpen(backlog.subscription()))
        .allMatch(backlog -> backlog.events() == 0 || backlog.lastError() != null);
  }

  private void await(String what, BooleanSupplier done) {
    long started = database.ticker().nanos();
    while (!done.getAsBoolean()) {
      if (database.ticker().nanos() - started > SECONDS.toNanos(PATIENCE_SECONDS)) {
        throw new DoorbusterException(
            Code.UNAVAILABLE, what + " has not finished in " + PATIENCE_SECONDS + " s");
      }
      LockSupport.parkNanos(MILLISECONDS.toNanos(2));
    }
  }
}
