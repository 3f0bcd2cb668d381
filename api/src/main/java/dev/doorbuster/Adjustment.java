package dev.doorbuster;

/** A change of stock. */
public interface Adjustment {
  /** Returns by how much the stock changed. */
  long delta();

  /** Returns the item as it now stands. */
  Item item();
}
