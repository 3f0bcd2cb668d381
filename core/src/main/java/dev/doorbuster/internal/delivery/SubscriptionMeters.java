package dev.doorbuster.internal.delivery;

import dev.doorbuster.Backlog;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;

/** One subscription's metrics. Every node that subscribes reports the lag, not just one. */
final class SubscriptionMeters implements AutoCloseable {
  private static final String TAG = "subscription";

  private final MeterRegistry registry;
  private final Counter delivered;
  private final Counter failed;
  private final List<Meter> all;
  private volatile double lagEvents = Double.NaN;
  private volatile double lagSeconds = Double.NaN;

  SubscriptionMeters(MeterRegistry registry, String name) {
    this.registry = registry;
    this.delivered = batches(registry, name, "delivered");
    this.failed = batches(registry, name, "failed");
    this.all =
        List.of(
            delivered,
            failed,
            Gauge.builder("doorbuster.subscription.lag.events", () -> lagEvents)
                .description("Events that the subscription has not acknowledged")
                .tag(TAG, name)
                .register(registry),
            Gauge.builder("doorbuster.subscription.lag.seconds", () -> lagSeconds)
                .description("Age of the oldest event that the subscription has not acknowledged")
                .tag(TAG, name)
                .register(registry));
  }

  private static Counter batches(MeterRegistry registry, String name, String result) {
    return Counter.builder("doorbuster.subscription.batches")
        .description("Batches of events that this node handed over")
        .tags(TAG, name, "result", result)
        .register(registry);
  }

  void count(boolean acknowledged) {
    (acknowledged ? delivered : failed).increment();
  }

  void show(Backlog backlog) {
    lagEvents = (double) backlog.events();
    lagSeconds = backlog.age().toMillis() / 1000.0;
  }

  @Override
  public void close() {
    all.forEach(registry::remove);
  }
}
