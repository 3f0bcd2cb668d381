package dev.doorbuster.internal.delivery;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Backlog;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The metrics of the subscriptions that this node has open, and of those that are pulled. */
final class SubscriptionMeters {
  private static final String TAG = "subscription";

  private final MeterRegistry registry;
  private final Map<String, Series> byName = new HashMap<>();

  private final class Series {
    final Counter delivered;
    final Counter failed;
    final List<Meter> all;
    volatile double lagEvents = Double.NaN;
    volatile double lagSeconds = Double.NaN;

    Series(String name) {
      this.delivered = batches(name, "delivered");
      this.failed = batches(name, "failed");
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
  }

  SubscriptionMeters(MeterRegistry registry) {
    this.registry = registry;
  }

  private Counter batches(String name, String result) {
    return Counter.builder("doorbuster.subscription.batches")
        .description("Batches of events that this node handed over")
        .tags(TAG, name, "result", result)
        .register(registry);
  }

  synchronized void count(String name, boolean acknowledged) {
    Series series = byName.computeIfAbsent(name, Series::new);
    (acknowledged ? series.delivered : series.failed).increment();
  }

  synchronized void show(Backlog backlog) {
    Series series = byName.computeIfAbsent(backlog.subscription(), Series::new);
    series.lagEvents = (double) backlog.events();
    series.lagSeconds = backlog.age().toMillis() / 1000.0;
  }

  synchronized void keepOnly(Predicate<String> names) {
    for (String name : List.copyOf(byName.keySet())) {
      if (!names.test(name)) {
        requireNonNull(byName.remove(name)).all.forEach(registry::remove);
      }
    }
  }
}
