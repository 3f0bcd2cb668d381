package dev.doorbuster;

/** What was asked was done on all the basket's lines, and committed. */
public non-sealed interface BasketAccepted extends BasketResult {
  /** Returns the basket as it now stands. */
  Basket basket();

  /** Tells whether an earlier call had already done this. */
  boolean repeated();
}
