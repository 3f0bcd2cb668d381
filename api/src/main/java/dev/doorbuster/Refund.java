package dev.doorbuster;

/**
 * Units of a confirmed claim that are given back.
 *
 * @param restock whether they go back on sale; if not, they are written off
 */
public record Refund(long units, boolean restock) {
  /** Checks the values. */
  public Refund {
    Inputs.quantity("quantity", units);
  }
}
