package dev.doorbuster;

/** The units were refunded, and that is committed. */
public non-sealed interface Refunded extends RefundResult {
  /** Returns the claim as it now stands. */
  Claim claim();

  /** Tells whether an earlier call had made this refund. */
  boolean repeated();
}
