package dev.doorbuster.internal.sql;

/** What a database error means for the transaction that met it. */
public enum Failure {
  /** Another transaction kept a lock for longer than we wait. */
  LOCKED,
  /** The database chose this transaction to lose a conflict. It can simply run again. */
  CONFLICT,
  /** The database refused the data: a key, a check or a guard. */
  REJECTED,
  /** The server answers, and takes no writes: it is read-only or full, or denies the right. */
  UNWRITABLE,
  /** The connection or the server is in trouble. */
  OUTAGE
}
