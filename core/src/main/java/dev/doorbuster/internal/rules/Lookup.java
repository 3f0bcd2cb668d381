package dev.doorbuster.internal.rules;

/**
 * Names something that the ledger keeps beside claims, draws and entries. A feature declares its
 * own as records, and its table class reads and writes them.
 *
 * @param <V> what is kept under it
 */
@SuppressWarnings("UnusedTypeParameter")
public interface Lookup<V> {}
