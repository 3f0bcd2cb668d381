package dev.doorbuster;

import java.time.Duration;
import java.util.Map;

/** Counts of the claims and draws that one node has answered. They only grow. */
public interface Traffic {
  /**
   * Returns the answers by outcome: granted, drawn, entered, repeated, or a {@link
   * Code#wireName()}.
   */
  Map<String, Long> outcomes();

  /** Returns how many requests the view answered, with no I/O. */
  long byView();

  /** Returns how many requests the gate answered or held back until the view could. */
  long byGate();

  /** Returns how many requests reached the ledger. */
  long byLedger();

  /** Returns the time within which that share (0 to 1) of requests was answered, rounded up. */
  Duration latency(double quantile);

  /** Returns what was counted after an earlier reading. */
  Traffic since(Traffic earlier);
}
