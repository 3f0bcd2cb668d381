package dev.doorbuster;

import java.time.Instant;

/** The claims made in one second. */
public interface GrantCount {
  /** Returns the start of the second, by the ledger's clock. */
  Instant second();

  /** Returns how many claims were made in it. */
  long claims();
}
