package dev.doorbuster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a node sees the parts that it depends on. */
public interface Status extends LedgerStatus {
  /** Returns the ledger's kind: mysql, mariadb, postgresql, sqlite or tidb. */
  String dialect();

  /** Tells whether the ledger has answered in the last two seconds, and takes writes. */
  boolean ledgerUp();

  /** Returns why a ledger that answers counts as down, or null. */
  @Nullable DoorbusterException fault();

  /** Returns the shards that do not answer or take no writes, in a ledger behind ShardingSphere. */
  List<Integer> shardsDown();

  /** Returns the ids of the campaigns on those shards that this node has been serving. */
  List<String> campaignsDown();

  /** Returns the state of Redis. */
  Redis redis();

  /** Returns how many calls are waiting for an answer. */
  int waiting();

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
