package dev.doorbuster.internal.limit;

import dev.doorbuster.internal.async.Callbacks;
import org.jspecify.annotations.Nullable;

/** What all the policies of a node share, so that its bounds hold however many there are. */
record Backend(
    RedisCounters.@Nullable Shared redis,
    LocalCounters local,
    Refusals<Enforcer.Subject, Enforcer.Refusal> refusals,
    Callbacks callbacks) {
  private static final int CALLS_WAITING_MAX = 65_536;

  boolean redisUp() {
    return redis != null && redis.link().up();
  }

  int callsWaiting() {
    return redis == null ? 0 : redis.waiting().get();
  }

  boolean overloaded() {
    return callsWaiting() >= CALLS_WAITING_MAX || callbacks.full();
  }

  String describeLoad() {
    return callbacks.full()
        ? "callbacks are not keeping up"
        : callsWaiting() + " calls are waiting for Redis";
  }
}
