package dev.doorbuster.internal.sql;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.async.Ticker;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts and logs failed writes, and knows whether the database refuses them all. */
final class WriteHealth {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);
  private static final long LOG_PERIOD_NANOS = SECONDS.toNanos(10);
  private static final long PROBE_PERIOD_NANOS = SECONDS.toNanos(2);

  /** The failures of one kind. */
  private static final class Tally {
    volatile long count;
    long logged;
    long loggedNanos;
  }

  private final Ticker ticker;
  private final List<Tally> tallies = Stream.of(Failure.values()).map(any -> new Tally()).toList();
  private volatile boolean refused;
  private long triedNanos;

  WriteHealth(Ticker ticker) {
    this.ticker = ticker;
  }

  @SuppressWarnings("EnumOrdinal")
  private Tally tally(Failure failure) {
    return tallies.get(failure.ordinal());
  }

  synchronized void failed(Failure failure, SQLException cause) {
    Tally tally = tally(failure);
    long count = tally.count + 1;
    tally.count = count;
    if (tally.logged == 0 || ticker.nanos() - tally.loggedNanos >= LOG_PERIOD_NANOS) {
      LOG.warn(
          "A write to the ledger failed ({}, {} since the last such line): {}",
          label(failure),
          count - tally.logged,
          SqlErrors.describe(cause));
      tally.logged = count;
      tally.loggedNanos = ticker.nanos();
    }
  }

  /** Notes that a fresh connection was refused too. */
  synchronized void refused() {
    refused = true;
    triedNanos = ticker.nanos();
  }

  void wrote() {
    if (refused) {
      refused = false;
      LOG.info("The ledger takes writes again");
    }
  }

  boolean writable() {
    return !refused;
  }

  /** Tells one caller, now and then, to try a write. */
  boolean probeDue() {
    if (!refused) {
      return false;
    }
    synchronized (this) {
      boolean due = ticker.nanos() - triedNanos >= PROBE_PERIOD_NANOS;
      triedNanos = due ? ticker.nanos() : triedNanos;
      return due;
    }
  }

  List<Meter> register(MeterRegistry registry) {
    return Stream.of(Failure.values())
        .<Meter>map(
            failure ->
                FunctionCounter.builder(
                        "doorbuster.write.failures", tally(failure), all -> all.count)
                    .description("Transactions that the database failed")
                    .tag("cause", label(failure))
                    .register(registry))
        .toList();
  }

  private static String label(Failure failure) {
    return failure.name().toLowerCase(Locale.ROOT);
  }
}
