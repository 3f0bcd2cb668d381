package dev.doorbuster.fault;

import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.Ports;
import dev.doorbuster.testkit.Scratch;
import dev.doorbuster.testkit.TestDatabase;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two members of a real cluster, which Debian's MariaDB brings with it. */
@Tag("slow")
class GaleraTest {
  private static final long SYNCED = 4;
  private static final String HOST = "127.0.0.1";
  private static final Path PROVIDER = Path.of("/usr/lib/galera/libgalera_smm.so");

  @Test
  void oneMemberSellsAndAnAddressThatLeadsToBothIsNamedAsTheCause() throws Exception {
    assumeTrue(Files.exists(PROVIDER), "Galera is not installed");
    int port = Ports.free();
    try (DatabaseServer first = member(port, "", Scratch.folder("galera"));
        DatabaseServer second = member(Ports.free(), HOST + ":" + port, stateOf(first));
        TestDatabase database = onceJoined(first, second)) {
      try (Doorbuster node = Doorbuster.builder().ledger(database.dataSource()).build()) {
        eventually(
            () -> node.create("s", Settings.sale().build(), List.of(ItemSpec.of("phone", 1))));
        eventually(
            () ->
                assertThat(node.sale("s").claim(ClaimRequest.of("ann", "phone", "k")))
                    .isInstanceOf(Granted.class));
        assertThat(node.status().synchronous()).isTrue();
      }

      assertThat(
              second
                  .system()
                  .queryLong(
                      "SELECT COUNT(*) FROM information_schema.schemata WHERE schema_name = '"
                          + database.name()
                          + "'"))
          .as(second::log)
          .isOne();
      try (TestDatabase other = database.at(second.port());
          Doorbuster node =
              Doorbuster.builder()
                  .ledger(inTurn(database.dataSource(), other.dataSource()))
                  .build()) {
        eventually(
            () -> {
              assertThat(node.status().fault()).hasMessageContaining("several servers");
              assertThat(node.status().ledgerUp()).isFalse();
            });
      }
    }
  }

  private static TestDatabase onceJoined(DatabaseServer first, DatabaseServer second) {
    eventually(
        () ->
            assertThat(
                    List.of(
                        status(second, "wsrep_cluster_size"), status(second, "wsrep_local_state")))
                .as(second::log)
                .containsExactly(2L, SYNCED));
    return first.fresh();
  }

  private static long status(DatabaseServer member, String name) {
    return member
        .system()
        .queryLong(
            "SELECT variable_value FROM information_schema.global_status WHERE variable_name = '"
                + name
                + "'");
  }

  private static DataSource inTurn(DataSource one, DataSource other) {
    AtomicInteger turn = new AtomicInteger();
    return (DataSource)
        Proxy.newProxyInstance(
            GaleraTest.class.getClassLoader(),
            new Class<?>[] {DataSource.class},
            (proxy, method, args) ->
                (turn.getAndIncrement() % 2 == 0 ? one : other).getConnection());
  }

  /** Both start from the same empty data. A folder that says so spares the second a copy. */
  private static Path stateOf(DatabaseServer first) throws Exception {
    Path folder = Scratch.folder("galera");
    try (Connection connection = first.system().connect();
        Statement statement = connection.createStatement();
        ResultSet uuid = statement.executeQuery("SHOW STATUS LIKE 'wsrep_cluster_state_uuid'")) {
      assertThat(uuid.next()).isTrue();
      Files.writeString(
          folder.resolve("grastate.dat"),
          "version: 2.1\nuuid: %s\nseqno: %d\nsafe_to_bootstrap: 0\n"
              .formatted(uuid.getString(2), status(first, "wsrep_last_committed")));
    }
    return folder;
  }

  private static DatabaseServer member(int port, String peer, Path state) {
    return DatabaseServer.start(
        Database.MARIADB,
        "--wsrep-on=ON",
        "--binlog-format=ROW",
        "--innodb-autoinc-lock-mode=2",
        "--wsrep-provider=" + PROVIDER,
        "--wsrep-sst-method=skip",
        "--wsrep-data-home-dir=" + state,
        "--wsrep-node-address=" + HOST + ":" + port,
        "--wsrep-cluster-address=gcomm://" + peer,
        "--wsrep-provider-options=gcache.size=16M;gmcast.listen_addr=tcp://%1$s:%2$d;ist.recv_addr=%1$s:%3$d"
            .formatted(HOST, port, Ports.free()));
  }
}
