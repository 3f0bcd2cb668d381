package dev.doorbuster.internal.view;

/** What the view says of a purchase that it does not refuse. */
public enum Verdict {
  /** A new user, and units for them: the gate should reserve those. */
  RESERVE,
  /** Only the ledger can say, and the call may well take nothing: a repeat, for one. */
  ASK_LEDGER,
  /** The view could say more once it has been brought up to date. */
  REFRESH
}
