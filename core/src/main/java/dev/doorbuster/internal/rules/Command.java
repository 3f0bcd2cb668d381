package dev.doorbuster.internal.rules;

import dev.doorbuster.internal.model.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Something asked of one campaign. Queue, view, gate and reader know a command only by what it
 * declares here.
 */
public interface Command<R> {
  /** Who goes first. */
  enum Priority {
    /** An operator's change. It has a transaction to itself, so no batch sees the rules move. */
    OPERATOR,
    /** What follows a grant, such as its confirmation. */
    FOLLOW_UP,
    /** What a crowd sends, and is the first to be turned away. */
    CROWD
  }

  Priority priority();

  /** Names the rows that {@link #decide} will look at. */
  default void declare(Needs needs, Draft draft) {}

  /** Returns the answer, having entered any change in the draft. It throws only before changing. */
  R decide(Draft draft);

  /** Tells whether units that come back could change this answer. */
  default boolean wantsUnits(Refusal refusal) {
    return refusal.forWantOfUnits();
  }

  /** Tells whether the view decides it, from a snapshot, with no transaction. */
  default boolean onlyLooks() {
    return false;
  }

  /** Returns this as a purchase, if it is one. */
  default @Nullable Purchase<R> purchase() {
    return null;
  }
}
