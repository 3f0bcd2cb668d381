package dev.doorbuster;

/** What a change that is safe to repeat left in the ledger. */
public interface Saved<T> {
  /** Returns the record. */
  T value();

  /** Tells whether an earlier call had already made the change. */
  boolean repeated();
}
