package dev.doorbuster.drill.fault;

import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.util.List;

/** A round's database: one server behind a proxy, or a primary and a replica behind one address. */
sealed interface DatabaseSite extends AutoCloseable permits SingleServer, ReplicatedServers {
  static DatabaseSite start(Database kind, Layout layout, Spells spells) {
    return layout == Layout.SINGLE
        ? new SingleServer(kind, spells)
        : new ReplicatedServers(kind, layout, spells);
  }

  /** Returns the database as the nodes reach it. */
  TestDatabase database();

  List<Fault> faults();

  @Override
  void close();
}
