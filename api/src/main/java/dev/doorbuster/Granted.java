package dev.doorbuster;

/** The user has the units: the claim is held or confirmed, and committed. */
public non-sealed interface Granted extends ClaimResult {
  /** Returns the claim as it now stands. */
  Claim claim();

  /** Tells whether an earlier call had already done this. */
  boolean repeated();
}
