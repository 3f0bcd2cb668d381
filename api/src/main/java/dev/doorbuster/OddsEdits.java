package dev.doorbuster;

/** When a draw's odds and prizes can be changed, once it has been drawn from. */
public enum OddsEdits {
  /** Never. */
  FIXED,
  /** While it is paused. The proof shows every change. */
  PAUSED_ONLY
}
