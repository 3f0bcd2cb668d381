package dev.doorbuster.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Several nodes in one JVM. */
@Isolated
class SharedHeapTest {
  @Test
  void theyShareATenthOfTheHeapForTheirCommits() {
    LongSupplier share = new Recovery.Options(true, Recovery.Options.WAIT).keptBytesMax();
    try (Rig rig = new Rig(Ledger.SQLITE.fresh())) {
      rig.node(0);
      rig.node(1);
      Doorbuster third = rig.node(2);
      long ofThree = share.getAsLong();
      assertThat(3 * ofThree).isLessThanOrEqualTo(Runtime.getRuntime().maxMemory() / 10);
      third.close();
      assertThat(share.getAsLong()).isGreaterThan(ofThree);
    }
  }
}
