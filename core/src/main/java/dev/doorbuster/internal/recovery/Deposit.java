package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;

/**
 * What a node hands in for a repair, less a set's contents.
 *
 * @param to the position that the set leads to, or that was seen. Its epoch is the one in which the
 *     deposit counts.
 */
record Deposit(Kind kind, long parentId, long fromVersion, CommitPosition to) {
  /** The order is stored. */
  enum Kind {
    /** A set that is put back only if something shows that it was committed. */
    POSSIBLE,
    /** A set whose changes were acknowledged. */
    CERTAIN,
    /** A position that a node has seen, and that the ledger must reach again. */
    SEEN
  }

  static Deposit of(BufferedCommit set) {
    CommitPosition to = set.to;
    return new Deposit(
        set.acknowledged() ? Kind.CERTAIN : Kind.POSSIBLE,
        set.from.setId(),
        set.from.version(),
        position(set.from, set.from.epoch(), to.version(), to.setId(), to.markSeq(), to.markId()));
  }

  static Deposit seen(CommitPosition position) {
    return new Deposit(Kind.SEEN, 0, 0, position);
  }

  static CommitPosition position(
      CommitPosition of, long epoch, long version, long setId, long markSeq, long markId) {
    return new CommitPosition(of.birth(), epoch, version, setId, markSeq, markId, false);
  }

  boolean isSet() {
    return kind == Kind.POSSIBLE || kind == Kind.CERTAIN;
  }
}
