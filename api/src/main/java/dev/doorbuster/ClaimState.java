package dev.doorbuster;

/** Where a claim stands. */
public enum ClaimState {
  /** Its units are set aside until it expires. */
  HELD,
  /** Its units are sold. */
  CONFIRMED,
  /** It was not confirmed in time, and its units went back. */
  EXPIRED,
  /** It was cancelled or refunded, and its units went back. */
  CANCELLED
}
