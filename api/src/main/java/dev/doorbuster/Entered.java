package dev.doorbuster;

/** The entry was taken, and committed. */
public non-sealed interface Entered extends EntryResult {
  /** Returns the entry as it now stands. */
  Entry entry();

  /** Tells whether an earlier call had made it. */
  boolean repeated();
}
