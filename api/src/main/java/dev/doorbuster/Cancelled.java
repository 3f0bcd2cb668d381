package dev.doorbuster;

/** The claim is cancelled, and its units are back. */
public non-sealed interface Cancelled extends CancelResult {
  /** Returns the claim as it now stands. */
  Claim claim();

  /** Tells whether it was cancelled before this call. */
  boolean repeated();
}
