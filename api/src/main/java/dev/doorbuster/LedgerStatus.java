package dev.doorbuster;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a node sees the ledger, and the other nodes on it. */
public interface LedgerStatus {
  /** Tells whether the ledger sells, waits for nodes to report, or is down. */
  Ledger ledger();

  /** Returns the nodes on the ledger's roll, by name. */
  List<Node> nodes();

  /** Returns the last ten failovers, losses and restores of each shard, newest first. */
  List<Incident> incidents();

  /** Tells whether the database's commits wait for a replica; null if that cannot be read. */
  @Nullable Boolean synchronous();

  /** The states of the ledger. */
  enum Ledger {
    /** Calls are decided. */
    SELLING,
    /** Nothing is sold until other nodes have reported. The node stays ready. */
    WAITING,
    /** It does not answer, takes no writes, or has a fault. */
    DOWN
  }

  /**
   * A node on the roll.
   *
   * @param name its process, its host and a random part
   * @param lastSeenAt when it last signed; null if only another node remembers it
   * @param reported false while the ledger waits for it
   */
  record Node(String name, @Nullable Instant lastSeenAt, boolean reported) {}

  /**
   * A time when the ledger may have lost commits.
   *
   * @param cause what happened
   * @param at when a node noticed
   * @param endedAt when the wait ended; null until then
   * @param givenUp the nodes that a person gave up on
   * @param changesPutBack how many lost changes the nodes put back
   * @param campaignsWithGaps how many campaigns were left with a gap
   */
  record Incident(
      Cause cause,
      Instant at,
      @Nullable Instant endedAt,
      List<String> givenUp,
      long changesPutBack,
      long campaignsWithGaps) {}

  /** What starts an incident. */
  enum Cause {
    /** The ledger was found on another server. */
    MOVED,
    /** The same server was found to lack commits. */
    ROLLED_BACK,
    /** A person declared a restore. */
    RESTORED
  }
}
