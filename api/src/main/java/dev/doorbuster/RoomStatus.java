package dev.doorbuster;

/** How a waiting room stands, over all nodes. */
public interface RoomStatus {
  /** What keeps the next visitor waiting. */
  enum Bound {
    /** {@link Room#perMinute()}. */
    PACE,
    /** {@link Room#activeMax()}. */
    ACTIVE,
    /** No unit is available, or {@link Room#perUnit()} is reached. */
    STOCK,
    /** The campaign is not open. */
    STATE,
    /** Nobody waits. */
    NOTHING
  }

  /** Returns about how many tickets have been given out. */
  long joined();

  /** Returns about how many wait. Those who left count until they are called. */
  long waiting();

  /** Returns how many passes have been given out. */
  long admitted();

  /** Returns how many passes have got somebody something. */
  long used();

  /** Returns how many passes are neither used nor expired. */
  long active();

  /** Returns how many were admitted in the last minute. */
  long perMinute();

  /** Returns what holds admission back. */
  Bound boundBy();
}
