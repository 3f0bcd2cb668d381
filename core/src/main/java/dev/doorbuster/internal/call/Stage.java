package dev.doorbuster.internal.call;

/** The parts that a call passes, in order. */
public enum Stage {
  VIEW,
  GATE,
  LEDGER
}
