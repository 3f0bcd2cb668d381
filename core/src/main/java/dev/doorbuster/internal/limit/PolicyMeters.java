package dev.doorbuster.internal.limit;

import dev.doorbuster.limit.LocalLimiter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** This node's answers under one policy, across its edits, and their meters. */
final class PolicyMeters {
  private record Snapshot(
      long allowed, long refused, long shadowRefused, long degraded, long unavailable)
      implements LocalLimiter.Counts {}

  final LongAdder allowed = new LongAdder();
  final LongAdder refused = new LongAdder();
  final LongAdder shadowRefused = new LongAdder();
  final LongAdder unavailable = new LongAdder();
  final LongAdder degraded = new LongAdder();

  private final MeterRegistry registry;
  private final List<Meter> meters;

  PolicyMeters(String policy, MeterRegistry registry) {
    this.registry = registry;
    this.meters =
        List.of(
            calls(policy, "allowed", allowed),
            calls(policy, "refused", refused),
            calls(policy, "shadow_refused", shadowRefused),
            calls(policy, "unavailable", unavailable),
            FunctionCounter.builder("doorbuster.limit.degraded", degraded, LongAdder::sum)
                .description("Calls that Redis could not decide")
                .tag("policy", policy)
                .register(registry));
  }

  private Meter calls(String policy, String outcome, LongAdder count) {
    return FunctionCounter.builder("doorbuster.limit.calls", count, LongAdder::sum)
        .description("Calls to acquire, by their answer")
        .tags("policy", policy, "outcome", outcome)
        .register(registry);
  }

  LocalLimiter.Counts snapshot() {
    return new Snapshot(
        allowed.sum(), refused.sum(), shadowRefused.sum(), degraded.sum(), unavailable.sum());
  }

  void removeMeters() {
    meters.forEach(registry::remove);
  }
}
