package dev.doorbuster.internal.model;

/** What has been written of a campaign's life. The ordinals are stored. */
public enum Phase {
  RUNNING,
  PAUSED,
  ENDED,
  ERASING,
  ERASED;

  public boolean deleted() {
    return this == ERASING || this == ERASED;
  }
}
