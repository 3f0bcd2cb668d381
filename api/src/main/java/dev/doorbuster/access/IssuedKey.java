package dev.doorbuster.access;

/** A key that has just been made. */
public interface IssuedKey {
  /** Returns the key. */
  AccessKey key();

  /** Returns its secret. The ledger keeps only a hash, so it cannot be had again. */
  String secret();
}
