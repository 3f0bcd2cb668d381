package dev.doorbuster.internal.limit;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.LocalLimiter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** A caller's handle on a policy, which finds its current version at each call. */
final class PolicyLimiter implements LocalLimiter {
  /** A blocked caller has no callbacks, so the I/O thread can wake it directly. */
  private static final Executor DIRECT = Runnable::run;

  private final Supplier<Enforcer> current;
  private final Executor callbacks;

  PolicyLimiter(Supplier<Enforcer> current, Executor callbacks) {
    this.current = current;
    this.callbacks = callbacks;
  }

  @Override
  public Decision acquire(String key, long cost) {
    return Threads.await(current.get().ask(key, cost, true, DIRECT));
  }

  @Override
  public CompletionStage<Decision> acquireAsync(String key, long cost) {
    try {
      return current.get().ask(key, cost, true, callbacks);
    } catch (DoorbusterException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  @Override
  public Decision peek(String key) {
    return Threads.await(current.get().ask(key, 1, false, DIRECT));
  }

  @Override
  public List<Decision> peekEach(String key) {
    return ((RuleDecision) peek(key)).each();
  }

  @Override
  public void reset(String key) {
    Threads.await(current.get().reset(key));
  }

  @Override
  public Counts counts() {
    return current.get().tally().snapshot();
  }
}
