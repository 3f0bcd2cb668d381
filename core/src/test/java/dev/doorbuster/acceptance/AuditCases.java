package dev.doorbuster.acceptance;

import static dev.doorbuster.rig.Answers.assertCounts;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.Audit;
import dev.doorbuster.Code;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Rig;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The audit that follows every case must itself be able to fail. */
abstract class AuditCases extends Cases {
  AuditCases(Rig rig) {
    super(rig);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE doorbuster_item SET sold = sold + 1 WHERE sold > 0",
        "UPDATE doorbuster_item SET sold = sold - 1 WHERE sold > 0",
        "UPDATE doorbuster_item SET held = held - 1 WHERE held > 0",
        "UPDATE doorbuster_item SET held = held + 1, sold = sold - 1 WHERE held > 0",
        "UPDATE doorbuster_claim SET quantity = 1 WHERE quantity = 3",
        "DELETE FROM doorbuster_claim WHERE quantity = 3"
      })
  void aCountChangedByHandFailsTheAuditAndNamesTheItem(String damage) {
    sellThreeAndHoldTwo();
    skipAudit();
    assertThat(rig.database().execute(damage + " AND " + rig.rows(id))).isEqualTo(1);
    Audit audit = b.audit();
    assertThat(audit.balanced()).isFalse();
    assertThat(String.join("\n", audit.violations())).contains("phone").doesNotContain("tablet");
  }

  @Test
  void theAuditShowsTheCountsAsRecounted() {
    sellThreeAndHoldTwo();
    skipAudit();
    rig.database().execute("UPDATE doorbuster_item SET sold = 0 WHERE " + rig.rows(id));
    assertCounts(b.audit().items().get(0), 5, 2, 3);
  }

  @Test
  void theTableItselfRefusesToBeOversold() {
    sellThreeAndHoldTwo();
    for (String counts : List.of("sold = stock + 1", "stock = 4", "held = -1")) {
      assertThatThrownBy(
              () ->
                  rig.database()
                      .execute("UPDATE doorbuster_item SET " + counts + " WHERE " + rig.rows(id)))
          .cause()
          .hasMessageMatching("(?is).*(check|constraint).*");
    }
  }

  @Test
  void aGuardThatFailsTakesItsWholeTransactionBack() {
    sellThreeAndHoldTwo();
    // The version stays, so the node still takes five units to be available.
    rig.database().execute("UPDATE doorbuster_item SET stock = 5 WHERE " + rig.rows(id));

    refused(Code.SOLD_OUT, a.claim(phone("cyd")));

    skipAudit();
    assertCounts(b.audit().items().get(0), 0, 2, 3);
  }

  @Test
  void aHoldThatWouldNeverRunOutIsFound() {
    sellThreeAndHoldTwo();
    skipAudit();

    rig.database().execute("DELETE FROM doorbuster_hold WHERE " + rig.rows(id));

    assertThat(b.audit().violations()).isNotEmpty().allMatch(found -> found.contains("expire"));
  }

  private void sellThreeAndHoldTwo() {
    open(Settings.sale().hold(LONG_HOLD), ItemSpec.of("phone", 10), ItemSpec.of("tablet", 10));
    granted(a.confirm(granted(a.claim(phone("ann").withQuantity(3))).id()));
    granted(a.claim(phone("bob").withQuantity(2)));
    assertThat(b.audit().balanced()).isTrue();
  }
}
