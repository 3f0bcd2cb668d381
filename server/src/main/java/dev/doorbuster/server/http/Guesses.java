package dev.doorbuster.server.http;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The wrong secrets that each address has sent this node lately. */
public final class Guesses {
  public static final int MAX = 10;
  public static final Duration WINDOW = Duration.ofMinutes(1);

  private static final Logger LOG = LoggerFactory.getLogger(Guesses.class);
  private static final int ADDRESSES_MAX = 10_000;

  private final Cache<String, Set<Object>> wrong;

  Guesses(Ticker ticker) {
    wrong =
        Caffeine.newBuilder()
            .ticker(ticker)
            .expireAfterWrite(WINDOW)
            .maximumSize(ADDRESSES_MAX)
            .build();
  }

  /** Counts a wrong guess, unless it equals an earlier one, and tells whether it was allowed. */
  boolean count(String address, Object guess) {
    Set<Object> earlier = wrong.get(address, unused -> ConcurrentHashMap.newKeySet(1));
    if (earlier.size() >= MAX) {
      return false;
    }
    if (earlier.add(guess) && earlier.size() == MAX) {
      LOG.warn(
          "{} has sent {} wrong secrets, and must wait. If it is a proxy, add it to --trusted-proxies",
          address,
          MAX);
    }
    return true;
  }

  boolean usedUp(String address) {
    Set<Object> earlier = wrong.getIfPresent(address);
    return earlier != null && earlier.size() >= MAX;
  }
}
