package dev.doorbuster.drill.fault;

/** How the database is laid out in a round. */
public enum Layout {
  SINGLE,
  SHARDED,
  SYNCHRONOUS,
  ASYNCHRONOUS
}
