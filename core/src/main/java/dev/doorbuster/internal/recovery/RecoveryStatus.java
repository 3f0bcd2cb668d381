package dev.doorbuster.internal.recovery;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.LedgerStatus;
import dev.doorbuster.internal.sql.Server;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rolls of all shards, as a node last saw them. */
public final class RecoveryStatus {
  private final List<ShardStatus> shards;

  RecoveryStatus(List<ShardStatus> shards) {
    this.shards = shards;
  }

  public boolean waits() {
    return shards.stream().anyMatch(ShardStatus::waits);
  }

  /** Returns why no shard's server can be used, or null. */
  public @Nullable DoorbusterException fault() {
    return shards.stream().allMatch(shard -> shard.fault() != null) ? shards.get(0).fault() : null;
  }

  /** A node has reported once it has on every shard. */
  public List<LedgerStatus.Node> nodes() {
    Map<String, LedgerStatus.Node> nodes = new TreeMap<>();
    shards.stream()
        .flatMap(ShardStatus::nodes)
        .forEach(
            node -> nodes.merge(node.name(), node, (one, other) -> other.reported() ? one : other));
    return List.copyOf(nodes.values());
  }

  public List<LedgerStatus.Incident> incidents() {
    return shards.stream()
        .flatMap(ShardStatus::incidents)
        .sorted(Comparator.comparing(LedgerStatus.Incident::at).reversed())
        .toList();
  }

  public @Nullable Boolean synchronous() {
    Server server = shards.get(0).server();
    return server == null ? null : server.synchronous();
  }
}
