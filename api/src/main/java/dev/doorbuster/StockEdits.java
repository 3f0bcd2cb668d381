package dev.doorbuster;

/** When stock can be adjusted and items added. */
public enum StockEdits {
  /** At any time before the end. */
  LIVE,
  /** Only while the campaign is paused or has not started. */
  PAUSED_ONLY
}
