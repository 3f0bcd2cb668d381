package dev.doorbuster.internal.rules;

/**
 * Names a counter of units.
 *
 * @param scope 0 for all that a user has; minus an item's number for what a user has of that item;
 *     else the number of a limit
 * @param identity the user, or the hash of an identity
 * @param period 0 for the whole campaign; else a day since 1970; or minus an item's number, for the
 *     units that entries wait for
 */
public record CounterKey(long scope, String identity, long period) {
  /** Tells whether it is kept with the user's totals, and so costs a first claim no row. */
  public boolean ofAccount() {
    return scope <= 0;
  }
}
