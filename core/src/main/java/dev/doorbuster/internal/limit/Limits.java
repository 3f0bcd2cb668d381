package dev.doorbuster.internal.limit;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.internal.async.Callbacks;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.redis.RedisLink;
import dev.doorbuster.internal.redis.Script;
import dev.doorbuster.limit.LocalLimiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The policies in force on this node. */
public final class Limits implements RateLimits {
  public static final int POLICIES_MAX = 1000;

  private final Map<String, Enforcer> enforcers = new ConcurrentHashMap<>();
  private final List<Meter> meters = new ArrayList<>();
  private final MeterRegistry registry;
  private final Backend backend;
  private final Executor callbacks;
  private final Runnable onClose;
  private volatile boolean closed;

  Limits(
      @Nullable RedisLink link,
      String namespace,
      MeterRegistry registry,
      Script script,
      Ticker ticker,
      @Nullable Executor callbackExecutor,
      Runnable onClose) {
    this.registry = registry;
    this.onClose = onClose;
    RedisCounters.Shared redis = null;
    if (link != null) {
      var batchSizes =
          DistributionSummary.builder("doorbuster.limit.batch.size")
              .description("Calls decided by one script")
              .register(registry);
      redis =
          new RedisCounters.Shared(
              link, script, namespace, ticker, new AtomicInteger(), batchSizes);
      meters.add(batchSizes);
    }
    this.backend =
        new Backend(redis, new LocalCounters(ticker), new Refusals<>(ticker), new Callbacks());
    this.callbacks = callbackExecutor == null ? backend.callbacks() : handingTo(callbackExecutor);
    meters.add(
        Gauge.builder("doorbuster.limit.waiting", backend, Backend::callsWaiting)
            .description("Calls waiting for Redis")
            .register(registry));
    meters.add(
        Gauge.builder("doorbuster.limit.local.keys", backend.local(), LocalCounters::size)
            .description("Counters held in this process")
            .register(registry));
  }

  /** Returns limits with a connection of their own, which closes with them. */
  public static Limits standalone(
      @Nullable String redisUri, String namespace, MeterRegistry registry) {
    RedisLink link = redisUri == null ? null : RedisLink.open(redisUri);
    return new Limits(
        link,
        namespace,
        registry,
        RedisCounters.BATCH,
        Ticker.SYSTEM,
        null,
        link == null ? () -> {} : link::close);
  }

  /** Returns limits on a connection that stays its owner's to close. */
  public static Limits sharing(
      @Nullable RedisLink link,
      String namespace,
      MeterRegistry registry,
      Ticker ticker,
      @Nullable Executor callbackExecutor) {
    return new Limits(
        link, namespace, registry, RedisCounters.BATCH, ticker, callbackExecutor, () -> {});
  }

  /**
   * Goes by way of our own threads, since the caller's executor may block, or run tasks in place.
   */
  private Executor handingTo(Executor executor) {
    return callback ->
        backend
            .callbacks()
            .execute(
                () -> {
                  try {
                    executor.execute(callback);
                  } catch (RejectedExecutionException full) {
                    // The call has been counted, so its answer is owed.
                    callback.run();
                  }
                });
  }

  public static DoorbusterException tooManyPolicies() {
    return DoorbusterException.invalid(
        "policy", "would be one more than the %s allowed: delete another first", POLICIES_MAX);
  }

  @Override
  public synchronized boolean put(Policy policy) {
    return enforce(PolicyEdit.over(get(policy.id()).orElse(null), policy));
  }

  @Override
  public synchronized boolean replace(@Nullable Policy expected, Policy wanted) {
    Policy current = get(wanted.id()).orElse(null);
    Policy next = PolicyEdit.ifUnchanged(expected, current, wanted);
    enforce(next);
    return !next.equals(current);
  }

  @Override
  public List<Policy> inForce() {
    return list();
  }

  /** Puts a policy whose rules have their final names, and tells whether it is new. */
  public synchronized boolean enforce(Policy policy) {
    checkOpen();
    Enforcer old = enforcers.get(policy.id());
    if (old == null && enforcers.size() >= POLICIES_MAX) {
      throw tooManyPolicies();
    }
    if (old == null || !old.policy().equals(policy)) {
      PolicyMeters tally = old == null ? new PolicyMeters(policy.id(), registry) : old.tally();
      enforcers.put(policy.id(), new Enforcer(policy, tally, backend));
    }
    return old == null;
  }

  @Override
  public Optional<Policy> get(String id) {
    return Optional.ofNullable(enforcers.get(Inputs.id("policy", id))).map(Enforcer::policy);
  }

  @Override
  public List<Policy> list() {
    return enforcers.values().stream()
        .map(Enforcer::policy)
        .sorted(Comparator.comparing(Policy::id))
        .toList();
  }

  @Override
  public synchronized boolean delete(String id) {
    Enforcer old = enforcers.remove(Inputs.id("policy", id));
    if (old != null) {
      old.tally().removeMeters();
    }
    return old != null;
  }

  @Override
  public LocalLimiter limiter(String id) {
    Inputs.id("policy", id);
    return new PolicyLimiter(() -> enforcer(id), callbacks);
  }

  private Enforcer enforcer(String id) {
    checkOpen();
    Enforcer enforcer = enforcers.get(id);
    if (enforcer == null) {
      throw DoorbusterException.of(Code.NOT_FOUND, "there is no policy %s", Inputs.quote(id));
    }
    return enforcer;
  }

  private void checkOpen() {
    if (closed) {
      throw new DoorbusterException(Code.UNAVAILABLE, "the rate limits have been closed");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    onClose.run();
    backend.callbacks().close();
    enforcers.values().forEach(enforcer -> enforcer.tally().removeMeters());
    meters.forEach(registry::remove);
  }
}
