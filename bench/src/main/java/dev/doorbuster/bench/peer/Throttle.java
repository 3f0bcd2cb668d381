package dev.doorbuster.bench.peer;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * A rate limiter under one rule, on keys that are known by number and made in advance.
 *
 * @param <T> its own kind of answer, so that no contender pays for a conversion
 */
public interface Throttle<T> {
  /** Forgets what it knew of a Redis that has been emptied. */
  default void restart() {}

  /** Readies a key in an empty Redis. */
  default CompletionStage<?> prepare(int key) {
    return CompletableFuture.completedFuture(true);
  }

  CompletionStage<T> acquire(int key);

  boolean allowed(T answer);

  /** Tells whether the answer came from the counts, and not from a failure to reach them. */
  default boolean decided(T answer) {
    return true;
  }

  /** Returns what Redis says is left of the key's limit. */
  long remaining(int key);
}
