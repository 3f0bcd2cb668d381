package dev.doorbuster;

/** What became of the claims and entries that were kept from lost commits. */
public interface Reinstated {
  /** Returns how many were made again, or brought up to their lost state. */
  long rows();

  /** Returns how many are left to a person: wins, refunds, and those whose units are gone. */
  long refused();
}
