package dev.doorbuster.acceptance;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.ShardServers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class ShardingSphereTest extends Suite {
  private ShardServers servers;

  @Override
  Rig rig() {
    ShardServers.requireEngine();
    servers = ShardServers.start(Database.MARIADB, 2, Doorbuster.schema("mariadb"));
    return new Rig(servers.ledger(Doorbuster.schema("shardingsphere", 2)));
  }

  @AfterAll
  @Override
  void stop() {
    super.stop();
    if (servers != null) servers.close();
  }
}
