package dev.doorbuster.fault;

import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.Ports;
import dev.doorbuster.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two members of a real cluster, which Debian's MariaDB brings with it. */
@Tag("slow")
class GaleraTest {
  private static final String HOST = "127.0.0.1";
  private static final Path PROVIDER = Path.of("/usr/lib/galera/libgalera_smm.so");

  @Test
  void oneMemberSellsAndAnAddressThatLeadsToBothIsNamedAsTheCause() {
    assumeTrue(Files.exists(PROVIDER), "Galera is not installed");
    int port = Ports.free();
    try (DatabaseServer first = member(port, "");
        DatabaseServer second = member(Ports.free(), HOST + ":" + port);
        TestDatabase database = first.fresh()) {
      try (Doorbuster node = Doorbuster.builder().ledger(database.dataSource()).build()) {
        node.create("s", Settings.sale().build(), List.of(ItemSpec.of("phone", 1000)));
        assertThat(node.sale("s").claim(ClaimRequest.of("ann", "phone", "k")))
            .isInstanceOf(Granted.class);
        assertThat(node.status().synchronous()).isTrue();
      }

      String both =
          "jdbc:mariadb:loadbalance://%1$s:%2$d,%1$s:%3$d/%4$s?user=%5$s&password=%6$s"
              .formatted(
                  HOST,
                  first.port(),
                  second.port(),
                  database.name(),
                  database.user(),
                  database.password());
      try (Rig rig = new Rig(TestDatabase.ofUrl(both, Database.MARIADB))) {
        List<Doorbuster> nodes = List.of(rig.node(0), rig.node(1));
        eventually(
            () -> {
              nodes.forEach(node -> Crowd.buyers("crowd", 4, "phone", node.sale("s")));
              assertThat(nodes)
                  .allSatisfy(
                      node -> {
                        assertThat(node.status().fault()).hasMessageContaining("several servers");
                        assertThat(node.status().ledgerUp()).isFalse();
                      });
            });
      }
    }
  }

  /** Both start from the same empty data, so the second needs no copy of the first. */
  private static DatabaseServer member(int port, String peer) {
    return DatabaseServer.start(
        Database.MARIADB,
        "--wsrep-on=ON",
        "--binlog-format=ROW",
        "--innodb-autoinc-lock-mode=2",
        "--wsrep-provider=" + PROVIDER,
        "--wsrep-sst-method=skip",
        "--wsrep-node-address=" + HOST + ":" + port,
        "--wsrep-cluster-address=gcomm://" + peer,
        "--wsrep-provider-options=gcache.size=16M;gmcast.listen_addr=tcp://%1$s:%2$d;ist.recv_addr=%1$s:%3$d"
            .formatted(HOST, port, Ports.free()));
  }
}
