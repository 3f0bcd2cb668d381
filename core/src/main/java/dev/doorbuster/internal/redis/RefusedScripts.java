package dev.doorbuster.internal.redis;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.async.Ticker;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The scripts that fail in a Redis that passes the probe, as under an ACL or behind a proxy. */
final class RefusedScripts {
  /** A script may be refused only on some of its paths, so one success does not clear it. */
  private static final long CLEAN_NANOS = SECONDS.toNanos(2);

  /** A script that is seldom run may have been allowed since. */
  private static final long REMEMBER_NANOS = MINUTES.toNanos(10);

  private final Map<String, Long> refusedNanos = new ConcurrentHashMap<>();
  private final Ticker ticker;

  RefusedScripts(Ticker ticker) {
    this.ticker = ticker;
  }

  void refused(Script script) {
    refusedNanos.put(script.name(), ticker.nanos());
  }

  void ran(Script script) {
    Long refused = refusedNanos.get(script.name());
    if (refused != null && ticker.nanos() - refused > CLEAN_NANOS) {
      refusedNanos.remove(script.name(), refused);
    }
  }

  boolean any() {
    long now = ticker.nanos();
    return refusedNanos.values().stream().anyMatch(refused -> now - refused < REMEMBER_NANOS);
  }
}
