package dev.doorbuster.drill.fault;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.ShardServers;
import dev.doorbuster.testkit.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One ledger on two servers, behind ShardingSphere-JDBC. One of them fails at a time. */
final class ShardedServers implements DatabaseSite {
  private static final int SHARDS = 2;

  private final ShardServers servers;
  private final TestDatabase ledger;
  private final Spells spells;

  ShardedServers(Database kind, Spells spells) {
    this.spells = spells;
    servers =
        ShardServers.start(kind, SHARDS, Doorbuster.schema(kind.name().toLowerCase(Locale.ROOT)));
    ledger = servers.ledger(Doorbuster.schema("shardingsphere", SHARDS));
  }

  @Override
  public TestDatabase database() {
    return ledger;
  }

  @Override
  public List<Fault> faults() {
    List<Fault> faults = new ArrayList<>();
    for (int shard = 0; shard < SHARDS; shard++) {
      DatabaseServer server = servers.server(shard);
      faults.add(new Fault("shard " + shard + ": kill -9", server::restart));
      faults.add(
          new Fault(
              "shard " + shard + ": SIGSTOP", () -> spells.lasting(server::freeze, server::thaw)));
    }
    return faults;
  }

  @Override
  public void close() {
    ledger.close();
    servers.close();
  }
}
