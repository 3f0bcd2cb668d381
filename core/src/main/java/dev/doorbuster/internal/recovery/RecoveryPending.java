package dev.doorbuster.internal.recovery;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;

/** Says that a campaign cannot be used until the node is sure that no commit of it is missing. */
public final class RecoveryPending extends RuntimeException {
  private static final long serialVersionUID = 1;

  RecoveryPending() {
    super(null, null, false, false);
  }

  /** Returns the answer for a call that cannot wait any longer. */
  public static DoorbusterException answer() {
    return DoorbusterException.of(
        Code.UNAVAILABLE, "the nodes are checking that the database has lost no commits");
  }
}
