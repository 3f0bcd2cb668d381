package dev.doorbuster.internal.rules;

/**
 * Names the counter of the units that are under a limit.
 *
 * @param scope the number of the limit
 * @param identity the user, or the hash of an identity
 * @param period 0 for the whole campaign; else a day since 1970; or minus an item's number, for the
 *     units that entries wait for
 */
public record CounterKey(long scope, String identity, long period) implements Lookup<Long> {}
