package dev.doorbuster.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

/** It writes the engine's tables by hand, so a new column can leave it behind. */
class BackfillTest {
  @Test
  void aCopiedPastPassesTheAudit() throws Exception {
    try (TestDatabase ledger = Database.MARIADB.fresh()) {
      try (Doorbuster engine = Doorbuster.builder().ledger(ledger.dataSource()).build()) {
        engine.create("sale", Shop.SALE, List.of(ItemSpec.of(Shop.ITEM, 1000)));
        engine.sale("sale").claim(Shop.newBuyer());
      }

      Backfill.copyTheOneClaim(ledger, 99);

      try (Doorbuster engine = Doorbuster.builder().ledger(ledger.dataSource()).build()) {
        assertThat(Shop.audited(engine.sale("sale"))).isEqualTo(100);
      }
    }
  }
}
