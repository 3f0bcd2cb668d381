package dev.doorbuster.server.console;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts failed sign-ins for each address, on this node. */
final class SignInLimit {
  static final int FAILURES_MAX = 10;
  static final Duration WINDOW = Duration.ofMinutes(1);
  private static final int ADDRESSES_MAX = 100_000;

  private final Cache<String, AtomicInteger> attempts;

  SignInLimit(Ticker ticker) {
    attempts =
        Caffeine.newBuilder()
            .ticker(ticker)
            .expireAfterWrite(WINDOW)
            .maximumSize(ADDRESSES_MAX)
            .build();
  }

  /**
   * Counts an attempt before it is judged, so that guesses sent at once cannot all slip through.
   */
  boolean tryAttempt(String address) {
    AtomicInteger count = attempts.get(network(address), unused -> new AtomicInteger());
    return count.getAndUpdate(n -> Math.min(n + 1, FAILURES_MAX)) < FAILURES_MAX;
  }

  /** Takes back one attempt, not all: a viewer must not be able to buy guesses by signing in. */
  void succeeded(String address) {
    AtomicInteger count = attempts.getIfPresent(network(address));
    if (count != null) {
      count.decrementAndGet();
    }
  }

  /** One IPv6 host commonly owns a whole /64. */
  private static String network(String address) {
    String[] groups = address.split(":", -1);
    return groups.length == 8 ? String.join(":", Arrays.copyOf(groups, 4)) : address;
  }
}
