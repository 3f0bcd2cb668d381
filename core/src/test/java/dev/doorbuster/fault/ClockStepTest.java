package dev.doorbuster.fault;

import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Query;
import dev.doorbuster.Report;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A wrong reading of a real database's clock does not outlive its correction. */
@Tag("slow")
class ClockStepTest {
  private static final Duration HOLD = Duration.ofHours(1);
  private static final Duration DAY = Duration.ofDays(1);

  @Test
  void aStepThatIsCorrectedEndsNothingAndDelaysNoLaterHold() {
    try (DatabaseServer server = DatabaseServer.startWithClock(Database.POSTGRESQL);
        Rig rig = new Rig(server.fresh())) {
      Sale sale = rig.sale("sale", Settings.sale().hold(HOLD).endsAt(Instant.now().plus(HOLD)), 9);
      assertOnTime(sale, "before");
      for (Duration step : new Duration[] {DAY, DAY.negated(), Duration.ZERO}) {
        server.setClock(step);
        assertOnTime(sale, "at " + step);
      }
      assertThat(sale.get().state()).isEqualTo(CampaignState.OPEN);
      assertThat(rig.heldInTable("sale")).isEqualTo(4);

      // A node that starts during a step has nothing to doubt it by.
      Sale other = rig.sale("other", Settings.sale().hold(HOLD), 9);
      assertOnTime(other, "before");
      server.setClock(DAY);
      Sale misled = rig.node(1).sale("other");
      assertThat(claim(misled, "during").expiresAt()).isAfter(Instant.now().plus(DAY));
      server.setClock(Duration.ZERO);
      assertOnTime(misled, "after");
      assertOnTime(other, "later");
      eventually(
          () ->
              assertThat(
                      other.report(Query.all()).timeline().stream()
                          .mapToLong(Report.Point::grants)
                          .sum())
                  .isEqualTo(4));
      assertThat(other.audit().violations()).isEmpty();
    }
  }

  private static void assertOnTime(Sale sale, String user) {
    Instant asked = Instant.now();
    assertThat(claim(sale, user).expiresAt())
        .as(user)
        .isBetween(asked.plus(HOLD).minusSeconds(10), Instant.now().plus(HOLD).plusSeconds(10));
  }

  private static Claim claim(Sale sale, String user) {
    return granted(sale.claim(ClaimRequest.of(user, "phone", "k")));
  }
}
