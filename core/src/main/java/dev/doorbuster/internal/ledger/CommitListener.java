package dev.doorbuster.internal.ledger;

/** Hears of each batch that was committed, and whether it was decided before the lock was taken. */
public interface CommitListener {
  void committed(int calls, boolean ranAhead, long holdsExpired);
}
