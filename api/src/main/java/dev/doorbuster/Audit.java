package dev.doorbuster;

import java.util.List;

/** The ledger's counts, set against a recount of its claims. */
public interface Audit {
  /** Tells whether nothing is wrong. */
  default boolean balanced() {
    return violations().isEmpty();
  }

  /** Returns the items with their counts as recounted from the claims. */
  List<Item> items();

  /** Returns what is wrong, each naming its item, claim or user; at most 100 of a kind. */
  List<String> violations();

  /** Returns what could not be recounted or held to its limit, and why. */
  List<String> unchecked();
}
