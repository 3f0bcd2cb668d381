package dev.doorbuster;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a node sees the parts that it depends on. */
public interface Status {
  /** Returns the ledger's kind: mysql, mariadb, postgresql, sqlite or tidb. */
  String dialect();

  /** Tells whether the ledger has answered in the last two seconds, and takes writes. */
  boolean ledgerUp();

  /** Tells whether the ledger sells, waits for nodes to report, or is down. */
  Ledger ledger();

  /** Returns why a ledger that answers counts as down, or null. */
  @Nullable DoorbusterException fault();

  /** Returns the nodes on the ledger's roll, by name. */
  List<Node> nodes();

  /** Returns the last ten failovers, losses and restores of each shard, newest first. */
  List<Incident> incidents();

  /** Tells whether the database's commits wait for a replica; null if that cannot be read. */
  @Nullable Boolean synchronous();

  /** Returns the shards that do not answer or take no writes, in a ledger behind ShardingSphere. */
  List<Integer> shardsDown();

  /** Returns the ids of the campaigns on those shards that this node has been serving. */
  List<String> campaignsDown();

  /** Returns the state of Redis. */
  Redis redis();

  /** Returns how many calls are waiting for an answer. */
  int waiting();

  /** The states of the ledger. */
  enum Ledger {
    /** Calls are decided. */
    SELLING,
    /** Nothing is sold until other nodes have reported. The node stays ready. */
    WAITING,
    /** It does not answer, takes no writes, or has a {@link Status#fault}. */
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

  /** The states of Redis. */
  enum Redis {
    /** None is configured. */
    NONE,
    /** It answers. */
    UP,
    /** It does not: sales go on through the ledger, and each node limits rates alone. */
    DOWN
  }
}
