package dev.doorbuster.internal.rules;

import dev.doorbuster.internal.model.Snapshot;

/**
 * One kind of work that time brings about. All its progress is in the ledger, so any node can take
 * the next step after a crash.
 */
public interface DueWork {
  /** Returns {@link Snapshot#NEVER} if there is nothing to do. */
  long dueAt(Snapshot campaign);

  /** Names what the next step will look at. */
  default void declare(Needs needs, Draft draft) {}

  /** Takes a bounded step. If it finds nothing to do, it must put off when it is due. */
  void step(Draft draft);
}
