package dev.doorbuster;

/** What came of one line of a {@link StockRequest}. */
public interface StockLevel {
  /** Returns the item's id. */
  String item();

  /** Returns its stock as it now stands. */
  long stock();

  /** Returns how many units of a cut could not be taken, since they were held or sold. */
  long shortfall();
}
