package dev.doorbuster.limit;

/** How a {@link Rule} counts. */
public enum Algorithm {
  /** One counter, for a window that starts at a key's first call. */
  FIXED_WINDOW,
  /** Two counters, the older weighted by how much of it the window still covers. */
  SLIDING_WINDOW,
  /** The time of every allowed call: exact, and the largest. */
  SLIDING_LOG,
  /** A steady rate with a burst (GCRA). */
  TOKEN_BUCKET
}
