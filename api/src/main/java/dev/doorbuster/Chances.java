package dev.doorbuster;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How often a user can still draw. */
public interface Chances {
  /** Returns the draws left now, given ones included, or null if unlimited. */
  @Nullable Long left();

  /** Returns when the day turns, or null if there is no daily limit. */
  @Nullable Instant resetsAt();

  /** Tells whether the next day gives more: not if the total is spent, or the end comes first. */
  boolean newDayHelps();
}
