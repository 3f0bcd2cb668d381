package dev.doorbuster.access;

/** One thing that only an admin can do, and that a key of any role can be given. */
public enum Right {
  /** Changes stock. */
  ADJUST,
  /** Downloads exports and proofs. */
  EXPORT,
  /** Makes subscriptions to be pulled, pulls them and acknowledges. */
  SUBSCRIBE
}
