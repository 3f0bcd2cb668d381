package dev.doorbuster.access;

import dev.doorbuster.Note;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Something that was done and that no campaign's events show. */
public interface LogEntry {
  /** Returns the place in the log, from 1 and without gaps. */
  long seq();

  /** Returns when, by the clock of the node that did it. */
  Instant at();

  /** Returns what was done. */
  LogAction action();

  /** Returns the name of the key, policy, campaign or subscription that it was done to. */
  String subject();

  /** Returns more about it, as its {@link LogAction} says. */
  @Nullable String detail();

  /** Returns who did it and why. */
  Note note();
}
