package dev.doorbuster.limit;

import java.util.List;
import java.util.Optional;

/** Rate-limit policies and their limiters, on this node or through a client. Thread-safe. */
public interface Policies {
  /**
   * Adds or replaces a policy, and tells whether it is new. Rules keep their counts by name. An
   * unnamed rule that survives keeps its number, and so its counts, wherever it now stands.
   */
  boolean put(Policy policy);

  /** Returns the policy with this id, if there is one. */
  Optional<Policy> get(String id);

  /** Returns every policy, in order of id. There are at most 1,000. */
  List<Policy> list();

  /** Removes a policy, and tells whether there was one. Its counters expire by themselves. */
  boolean delete(String id);

  /** Returns the limiter for a policy, which need not exist until the limiter is used. */
  Limiter limiter(String id);
}
