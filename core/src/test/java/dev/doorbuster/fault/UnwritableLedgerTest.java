package dev.doorbuster.fault;

import static dev.doorbuster.Code.UNAVAILABLE;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Logs;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Tap;
import dev.doorbuster.testkit.Await;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.Replication;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A database that answers and takes no writes is not passed over in silence. */
@Tag("slow")
class UnwritableLedgerTest {
  private final MeterRegistry meters = new SimpleMeterRegistry();

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL", "POSTGRESQL"})
  void aNodeLeavesAnOldPrimaryThatIsReadOnly(Database kind) {
    try (Logs logs = new Logs();
        Replication pair = Replication.start(kind, Replication.Mode.ASYNCHRONOUS);
        Rig rig = new Rig(pair.database())) {
      Doorbuster node = rig.start(rig.builder().meterRegistry(meters));
      Sale sale = open(node);
      Crowd.ofThreads(8, i -> sale.get());
      granted(sale.claim(phone("ann")));

      pair.primary().setReadOnly(true);
      Await.until("the node to notice, with no call", () -> !node.status().ledgerUp());
      for (int i = 0; i < 3; i++) {
        assertThat(fails(UNAVAILABLE, () -> sale.claim(phone("bo"))))
            .hasMessageContaining("read-only");
      }
      Await.until(() -> sale.audit().violations().isEmpty());
      assertThat(failures()).isGreaterThanOrEqualTo(3);
      assertThat(logs.containing("failed (unwritable"))
          .hasSizeBetween(1, (int) failures() - 1)
          .allMatch(line -> line.contains("read-only"));

      pair.switchOver();
      Await.until("the node to be ready, with no call", () -> node.status().ledgerUp());
      Await.until(() -> sale.claim(phone("bo")) instanceof Granted);
      assertThat(pair.on(pair.primary()).queryLong("SELECT sold FROM doorbuster_item"))
          .isEqualTo(2);
    }
  }

  @Test
  void aFullSqliteIsLoggedAndTheNodeIsNotReady() {
    AtomicLong pagesMax = new AtomicLong(1_000_000);
    Tap quota =
        new Tap() {
          @Override
          public void borrowed(Connection connection) throws SQLException {
            try (Statement statement = connection.createStatement()) {
              statement.execute("PRAGMA max_page_count = " + pagesMax);
            }
          }
        };
    try (Logs logs = new Logs();
        Rig rig = new Rig(Ledger.SQLITE.fresh())) {
      Doorbuster node =
          rig.start(
              rig.builder().ledger(quota.on(rig.database().dataSource())).meterRegistry(meters));
      Sale sale = open(node);
      pagesMax.set(1);
      AtomicLong users = new AtomicLong();
      Await.until(
          "the file to be full",
          () -> {
            fails(UNAVAILABLE, () -> sale.claim(phone("u".repeat(120) + users.incrementAndGet())));
            return !node.status().ledgerUp();
          });
      assertThat(failures()).isPositive();
      assertThat(logs.containing("failed (unwritable")).first().asString().contains("disk is full");

      pagesMax.set(1_000_000);
      Await.until("the node to be ready, with no call", () -> node.status().ledgerUp());
      granted(sale.claim(phone("ann")));
      assertThat(sale.audit().violations()).isEmpty();
    }
  }

  /** SQLite does the same when the disk is full. */
  @Test
  void aSqliteThatEndsTransactionsByItselfLeavesNoDeadConnectionInThePool() {
    try (Rig rig = new Rig(Ledger.SQLITE.fresh())) {
      Sale sale = open(rig.node(0));
      rig.database()
          .execute(
              "CREATE TRIGGER full_disk BEFORE INSERT ON doorbuster_claim BEGIN SELECT RAISE(ROLLBACK, 'full'); END");
      for (int i = 0; i < 10; i++) {
        assertThatThrownBy(() -> sale.claim(phone("ann"))).hasMessageContaining("full");
      }

      rig.database().execute("DROP TRIGGER full_disk");

      for (int i = 0; i < 20; i++) {
        granted(sale.claim(phone("u" + i)));
      }
    }
  }

  private double failures() {
    return meters
        .get("doorbuster.write.failures")
        .tag("cause", "unwritable")
        .functionCounter()
        .count();
  }

  private static Sale open(Doorbuster node) {
    node.create("sale", Settings.sale().build(), List.of(ItemSpec.of("phone", 100_000)));
    return node.sale("sale");
  }

  private static ClaimRequest phone(String user) {
    return ClaimRequest.of(user, "phone", "k");
  }
}
