package dev.doorbuster.limit;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import java.util.List;
import java.util.concurrent.CompletionStage;

/**
 * Applies one policy, as it stands at each call, to keys such as users or addresses. Thread-safe.
 *
 * <p>A refusal is a {@link Decision}. Only these are thrown, as a {@link DoorbusterException}, or
 * fail the stage: {@link Code#INVALID} for a bad key, or a cost that no wait could make fit; {@link
 * Code#NOT_FOUND} if there is no such policy; {@link Code#UNAVAILABLE} if this node is overloaded,
 * or Redis is down under {@link WhenRedisDown#DENY}.
 */
public interface Limiter {
  /** Spends 1 from every rule, or nothing. Never waits for room. */
  default Decision acquire(String key) {
    return acquire(key, 1);
  }

  /** Spends {@code cost} from every rule, or nothing. Never waits for room. */
  Decision acquire(String key, long cost);

  /** Like {@link #acquire(String)}, without blocking. */
  default CompletionStage<Decision> acquireAsync(String key) {
    return acquireAsync(key, 1);
  }

  /**
   * Like {@link #acquire(String, long)}, without blocking. Callbacks never run on an I/O thread.
   */
  CompletionStage<Decision> acquireAsync(String key, long cost);

  /** Tells what is left and whether a call of cost 1 would pass, and spends nothing. */
  Decision peek(String key);

  /** Like {@link #peek}, with what each rule says alone, in the policy's order. */
  List<Decision> peekEach(String key);

  /**
   * Gives the key its whole limit back: at once on this node, and within a second on the others.
   * Throws {@link Code#UNAVAILABLE} while Redis is down, having reset this node's own count.
   */
  void reset(String key);
}
