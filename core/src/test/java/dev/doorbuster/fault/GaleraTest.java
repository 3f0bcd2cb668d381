package dev.doorbuster.fault;

import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A member of a real cluster, which Debian's MariaDB brings with it. */
@Tag("slow")
class GaleraTest {
  private static final Path PROVIDER = Path.of("/usr/lib/galera/libgalera_smm.so");

  @Test
  void oneMemberSellsAndCountsAsSynchronous() {
    assumeTrue(Files.exists(PROVIDER), "Galera is not installed");
    try (DatabaseServer member = member("127.0.0.1:" + Ports.free());
        Rig rig = new Rig(member.fresh())) {
      Doorbuster node = rig.node(0);
      eventually(() -> node.create("s", Settings.sale().build(), List.of(ItemSpec.of("phone", 1))));
      eventually(
          () ->
              assertThat(node.sale("s").claim(ClaimRequest.of("ann", "phone", "k")))
                  .isInstanceOf(Granted.class));
      assertThat(node.status().synchronous()).isTrue();
    }
  }

  private static DatabaseServer member(String address) {
    return DatabaseServer.start(
        Database.MARIADB,
        "--wsrep-on=ON",
        "--binlog-format=ROW",
        "--innodb-autoinc-lock-mode=2",
        "--wsrep-provider=" + PROVIDER,
        "--wsrep-sst-method=skip",
        "--wsrep-node-address=" + address,
        "--wsrep-cluster-address=gcomm://",
        "--wsrep-provider-options=gcache.size=16M;gmcast.listen_addr=tcp://"
            + address
            + ";ist.recv_addr=127.0.0.1:"
            + Ports.free());
  }
}
