package dev.doorbuster.limit;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Inputs;
import dev.doorbuster.internal.limit.Limits;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rate-limit policies and their limiters. Thread-safe: make one and share it.
 *
 * <pre>{@code
 * try (RateLimits limits = RateLimits.builder().redis("redis://localhost").build()) {
 *   limits.put(Policy.of("login", Rule.of(Algorithm.TOKEN_BUCKET, 5, Duration.ofMinutes(1))));
 *   Decision decision = limits.limiter("login").acquire(user);
 * }
 * }</pre>
 *
 * <p>Made by {@link #builder()}, it keeps policies in memory, so every node puts its own. From
 * {@code Doorbuster.limits()}, it keeps them in the ledger, and all nodes follow within a second.
 */
public interface RateLimits extends Policies, AutoCloseable {
  /** Starts rate limits that need no SQL. */
  static Builder builder() {
    return new Builder();
  }

  /**
   * Puts a policy from an application's configuration, unless it was last configured just so. An
   * edit in the console then outlives a restart, until the configuration changes.
   */
  default void configure(Policy policy) {
    put(policy);
  }

  /**
   * Puts a policy only if the present one is as expected, and tells whether that changed anything.
   * Throws {@code stale} if it is not, or {@code already_exists} if none was expected. A repeat
   * succeeds.
   */
  boolean replace(@Nullable Policy expected, Policy wanted);

  /**
   * Like {@link #list}, from this node's memory: it may be a second behind, and needs no ledger.
   */
  List<Policy> inForce();

  @Override
  LocalLimiter limiter(String id);

  /** Lets go of Redis. Does nothing on {@code Doorbuster.limits()}, which closes with its owner. */
  @Override
  void close();

  /** Collects the settings of stand-alone rate limits. */
  final class Builder {
    private @Nullable String redis;
    private String namespace = "limit";
    private MeterRegistry meterRegistry = new CompositeMeterRegistry();

    private Builder() {}

    /** Sets the Redis through which nodes share their counts. With none, this node counts alone. */
    public Builder redis(String uri) {
      this.redis = requireNonNull(uri);
      return this;
    }

    /** Keeps these counters apart from those of other applications on the same Redis. */
    public Builder namespace(String namespace) {
      this.namespace = Inputs.id("namespace", namespace);
      return this;
    }

    /** Sets where the {@code doorbuster.limit.*} meters go. */
    public Builder meterRegistry(MeterRegistry meterRegistry) {
      this.meterRegistry = requireNonNull(meterRegistry);
      return this;
    }

    /** Connects. A malformed URI or a rejected password throws; an unreachable Redis does not. */
    public RateLimits build() {
      return Limits.standalone(redis, namespace, meterRegistry);
    }
  }
}
