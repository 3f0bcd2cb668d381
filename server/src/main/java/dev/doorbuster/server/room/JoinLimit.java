package dev.doorbuster.server.room;

import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Decision;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.RateLimits;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Proxies;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How many new tickets this node gives to one address. */
public final class JoinLimit implements AutoCloseable {
  private static final String POLICY = "room-joins";

  private final Proxies proxies;
  private final long perMinute;
  private final RateLimits limits = RateLimits.builder().build();

  /** With 0 there is no limit. */
  public JoinLimit(Proxies proxies, long perMinute) {
    this.proxies = proxies;
    this.perMinute = perMinute;
    if (perMinute > 0) {
      limits.put(
          Policy.builder(POLICY)
              .rule(Rule.of(Algorithm.FIXED_WINDOW, perMinute, Duration.ofMinutes(1)))
              .build());
    }
  }

  /** Counts a join, and returns how long its caller must wait; null if it may go ahead. */
  @Nullable Duration refusal(ApiCall call) {
    String address = perMinute == 0 ? null : call.visitor(proxies);
    Decision decision = address == null ? null : limits.limiter(POLICY).acquire(address);
    return decision == null || decision.allowed() ? null : decision.retryAfter();
  }

  @Override
  public void close() {
    limits.close();
  }
}
