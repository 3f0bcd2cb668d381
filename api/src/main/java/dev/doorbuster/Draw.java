package dev.doorbuster;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One spin of the wheel, won or lost. */
public interface Draw {
  /** Returns the user. */
  String user();

  /** Returns the idempotency key that made it. */
  String key();

  /** Returns which of the user's draws this is, from 1. */
  long number();

  /** Returns the roll, from 0 to 999,999,999. */
  int roll();

  /** Returns the id of the item won, or null. */
  default @Nullable String prize() {
    Claim claim = claim();
    return claim == null ? null : claim.item();
  }

  /** Returns the claim on the prize, or null. */
  @Nullable Claim claim();

  /** Returns the chances that the user had left right after it, or null if unlimited. */
  @Nullable Long chancesLeft();

  /** Returns when it was made. */
  Instant createdAt();

  /** Returns the campaign's id. */
  String campaign();

  /** Returns the tier whose odds it had, if any. */
  @Nullable String tier();
}
