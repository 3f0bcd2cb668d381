package dev.doorbuster.internal.gate;

import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.limit.Rule;
import org.jspecify.annotations.Nullable;

/** A campaign's rate limit for each user, as far as this process applies it. */
record UserRates(GateServices shared, String prefix) {
  String key(GateRequest request) {
    return prefix + "user:" + request.purchase.user();
  }

  /** Applies the limit with no Redis, and tells whether the request may go on. */
  boolean payLocally(GateRequest request, @Nullable Rule rule) {
    return rule == null
        || request.paid
        || passes(
            request, shared.localCounters().take(key(request), rule, request.purchase.cost()));
  }

  /** Refuses a user whom Redis has told to wait, and tells whether the request may go on. */
  boolean mayAsk(GateRequest request) {
    return passes(request, shared.refusedKeys().waitMillis(key(request)));
  }

  /**
   * Passes on a refusal from Redis. The wait for a larger cost would not hold for the next call.
   */
  void refuse(GateRequest request, long waitMillis) {
    if (request.purchase.cost() == 1) {
      shared.refusedKeys().remember(key(request), waitMillis);
    }
    passes(request, waitMillis);
  }

  private static boolean passes(GateRequest request, long waitMillis) {
    if (waitMillis > 0) {
      request.call.reach(Stage.GATE);
      request.call.refuse(Refusal.rateLimited(waitMillis));
    }
    return waitMillis <= 0;
  }
}
