package dev.doorbuster.internal.limit;

import dev.doorbuster.internal.async.Ticker;

/** Keys that were refused within the last second, so that a flood need not reach Redis. */
public final class RefusedKeys {
  private final Refusals<String, Long> waits;

  public RefusedKeys(Ticker ticker) {
    this.waits = new Refusals<>(ticker);
  }

  /** Returns what is left of the key's wait, or 0 if it is not remembered. */
  public long waitMillis(String key) {
    Refusals.Recalled<Long> wait = waits.recall(key);
    return wait == null ? 0 : wait.refusal() - wait.ageMillis();
  }

  public void remember(String key, long waitMillis) {
    waits.remember(key, waitMillis, waitMillis);
  }
}
