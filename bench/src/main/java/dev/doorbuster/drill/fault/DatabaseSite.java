package dev.doorbuster.drill.fault;

import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.util.List;

/** A round's database: one server behind a proxy, two shards, or a primary and its replica. */
sealed interface DatabaseSite extends AutoCloseable
    permits SingleServer, ShardedServers, ReplicatedServers {
  static DatabaseSite start(Database kind, Layout layout, Spells spells) {
    return switch (layout) {
      case SINGLE -> new SingleServer(kind, spells);
      case SHARDED -> new ShardedServers(kind, spells);
      case SYNCHRONOUS, ASYNCHRONOUS -> new ReplicatedServers(kind, layout, spells);
    };
  }

  /** Returns the database as the nodes reach it. */
  TestDatabase database();

  List<Fault> faults();

  @Override
  void close();
}
