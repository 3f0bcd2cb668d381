package dev.doorbuster.internal.model;

import java.util.List;

/** What has been written of a campaign's life. The codes are stored. */
public enum Phase {
  RUNNING(0),
  PAUSED(1),
  ENDED(2),
  ERASING(3),
  ERASED(4);

  private static final List<Phase> BY_CODE = List.of(values());

  private final int code;

  Phase(int code) {
    this.code = code;
  }

  public static Phase of(long code) {
    return BY_CODE.get((int) code);
  }

  public int code() {
    return code;
  }

  public boolean deleted() {
    return this == ERASING || this == ERASED;
  }
}
