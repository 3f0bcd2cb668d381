package dev.doorbuster;

/** Where an entry stands. */
public enum EntryState {
  /** It is in the line. */
  WAITING,
  /** It got a held claim. */
  SERVED,
  /** Its user left the line. */
  WITHDRAWN,
  /** A limit barred it at its turn. */
  SKIPPED,
  /** The sale or its item ended while it waited. */
  LAPSED
}
