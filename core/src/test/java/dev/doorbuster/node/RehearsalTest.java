package dev.doorbuster.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.Query;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Logs;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Warming the library up. */
class RehearsalTest {
  @Test
  @Tag("slow")
  void itSellsOnALedgerOfItsOwn() {
    try (Logs logs = new Logs();
        Rig rig = new Rig(Ledger.SQLITE.fresh())) {
      rig.node(0).rehearse();
      Await.until(() -> !logs.containing("Rehearsed").isEmpty());
      assertThat(logs.containing("Rehearsed"))
          .singleElement()
          .asString()
          .containsPattern("[1-9]\\d{2,} calls");
      assertThat(rig.node(0).campaigns(Query.all()).items()).isEmpty();
    }
  }

  @Test
  void oneThatFailsIsLoggedAndLeavesNoFiles() {
    try (Logs logs = new Logs();
        Rig rig = new Rig(Ledger.SQLITE.fresh())) {
      Doorbuster node = rig.node(0);
      AtomicReference<Path> used = new AtomicReference<>();
      node.rehearse(
          (folder, length) -> {
            used.set(Files.createFile(folder.resolve("ledger.db")));
            throw new IOException("no room");
          });
      Await.until(() -> !logs.containing("no room").isEmpty());
      assertThat(used.get().getParent()).doesNotExist();
      assertThatThrownBy(node::rehearse).hasMessageContaining("called before");
    }
  }
}
