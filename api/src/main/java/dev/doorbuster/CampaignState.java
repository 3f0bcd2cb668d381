package dev.doorbuster;

/** Where a campaign stands. */
public enum CampaignState {
  /** Its start is still to come. */
  SCHEDULED,
  /** It takes claims or draws. */
  OPEN,
  /** An operator has paused it. */
  PAUSED,
  /** It is over, for good. */
  ENDED
}
