package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.CommitPosition;

/**
 * What a node hands in for a repair, less a set's contents.
 *
 * @param to the place that the set leads to, or that was seen. Its epoch is the one in which the
 *     deposit counts.
 */
record Deposit(Kind kind, long parentId, long fromVersion, CommitPosition to) {
  /** The order is stored. */
  enum Kind {
    /** A set that is put back only if something shows that it was committed. */
    POSSIBLE,
    /** A set whose changes were acknowledged. */
    CERTAIN,
    /** A place that a node has seen, and that the ledger must reach again. */
    SEEN,
    /** Sequence numbers that were given up for lost, and are not all filled yet. */
    GAP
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

  static Deposit gap(CommitPosition position, long after, long upTo) {
    return new Deposit(
        Kind.GAP, 0, after, position(position, position.epoch(), upTo, position.setId(), 0, 0));
  }

  static CommitPosition position(
      CommitPosition of, long epoch, long version, long setId, long markSeq, long markId) {
    return new CommitPosition(of.birth(), epoch, version, setId, markSeq, markId, false);
  }

  boolean isSet() {
    return kind == Kind.POSSIBLE || kind == Kind.CERTAIN;
  }

  /** What no other deposit of a campaign shares. */
  record Key(long setId, boolean set) {}

  Key key() {
    return new Key(to.setId(), isSet());
  }
}
