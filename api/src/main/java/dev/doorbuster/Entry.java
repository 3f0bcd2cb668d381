package dev.doorbuster;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A place in a waiting list or a raffle. */
public interface Entry {
  /** Returns the id, unique within the campaign. */
  String id();

  /** Returns the campaign's id. */
  String campaign();

  /** Returns the user. */
  String user();

  /** Returns the idempotency key that made it. */
  String key();

  /** Returns the caller's own text, if any. */
  @Nullable String reference();

  /** Returns the item's id. */
  String item();

  /** Returns the number of units wanted. */
  int quantity();

  /** Returns how many tickets it has in a raffle; else 1. */
  int weight();

  /** Returns the state. */
  EntryState state();

  /** Returns when it was made. */
  Instant createdAt();

  /** Returns the claim that it was served with, as that now stands; else null. */
  @Nullable Claim claim();

  /**
   * Returns its place among those waiting for the item, from 1; past 1,000, an upper bound. A list
   * has it only if it is one user's, and a raffle only once the order is known.
   */
  @Nullable Long position();

  /** Returns its lowest ticket, in hex, when it is looked up or listed after its raffle's draw. */
  @Nullable String ticket();
}
