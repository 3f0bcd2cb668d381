package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.async.SteadyClock;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;

/** The metrics of failovers and of what they lost. */
final class RecoveryMeters implements AutoCloseable {
  private final MeterRegistry registry;
  private final List<Meter> watching = new ArrayList<>();
  private final Counter failovers;
  private final Counter putBack;
  private final Counter lost;

  RecoveryMeters(MeterRegistry registry) {
    this.registry = registry;
    this.failovers =
        Counter.builder("doorbuster.failovers")
            .description("Times that the ledger was found on a new server")
            .register(registry);
    this.putBack = changes("put_back");
    this.lost = changes("lost");
  }

  private Counter changes(String outcome) {
    return Counter.builder("doorbuster.lost.commits")
        .description("Changes that the database lost, by what became of them")
        .tag("outcome", outcome)
        .register(registry);
  }

  void watch(Recovery recovery, SteadyClock clock) {
    watching.add(
        Gauge.builder("doorbuster.ledger.waiting", () -> recovery.status().waits() ? 1 : 0)
            .description("1 while nothing is sold until other nodes report")
            .register(registry));
    watching.add(
        Gauge.builder(
                "doorbuster.replication.synchronous",
                () -> {
                  Boolean synchronous = recovery.status().synchronous();
                  return synchronous == null ? Double.NaN : synchronous ? 1 : 0;
                })
            .description("1 if commits wait for a replica; no number if that cannot be read")
            .register(registry));
    watching.add(
        Gauge.builder("doorbuster.recovering", () -> recovery.busy() ? 1 : 0)
            .description("1 while writes wait for the other nodes, or for a repair")
            .register(registry));
    watching.add(
        Gauge.builder("doorbuster.kept.bytes", recovery.buffer()::bytes)
            .description("Memory that holds this node's recent commits")
            .register(registry));
    watching.add(
        FunctionCounter.builder("doorbuster.clock.steps", clock, SteadyClock::steps)
            .description("Times that the database's clock jumped")
            .register(registry));
  }

  void failover() {
    failovers.increment();
  }

  void putBack(long changes) {
    putBack.increment((double) changes);
  }

  /** A loss of unknown size still counts. */
  void lost(long changes) {
    lost.increment((double) Math.max(1, changes));
  }

  @Override
  public void close() {
    watching.forEach(registry::remove);
  }
}
