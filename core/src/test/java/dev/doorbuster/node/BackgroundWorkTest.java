package dev.doorbuster.node;

import static dev.doorbuster.Code.GONE;
import static dev.doorbuster.rig.Answers.assertCounts;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.item;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Event;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Soon;
import dev.doorbuster.rig.Tap;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Work that is large is done in steps, and work that was due while no node ran is caught up. */
@Tag("slow")
class BackgroundWorkTest {
  private static final Settings.Builder HOLDING = Settings.sale().hold(Duration.ofHours(1));

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void holdsAndTheEndThatFellDueWhileNoNodeRanAreWrittenAfterARestart(Ledger ledger) {
    try (Rig rig = new Rig(ledger.fresh())) {
      Instant end;
      try (Doorbuster first = rig.builder().build()) {
        first.create(
            "sale",
            Settings.sale().hold(Duration.ofMillis(500)).build(),
            List.of(ItemSpec.of("phone", 5)));
        end = granted(first.sale("sale").claim(ClaimRequest.of("ann", "phone", "k"))).expiresAt();
        Soon.end(first.sale("sale"), 300);
      }
      Await.pass(end);
      Sale sale = rig.node(0).sale("sale");
      Await.until("the sweep has run", () -> rig.heldInTable("sale") == 0);
      eventually(
          () ->
              assertThat(feed(sale))
                  .extracting(Event::type)
                  .containsOnlyOnce("claim.expired", "campaign.ended"));
      assertThat(sale.audit().violations()).isEmpty();
    }
  }

  @Test
  void aHundredThousandHoldsExpiringTogetherDoNotStallClaims() {
    int holds = 100_000;
    try (Rig rig = new Rig(Ledger.MARIADB.fresh())) {
      Sale first = rig.sale("sale", HOLDING, holds);
      assertThat(Crowd.buyers("u", holds, "phone", first).outcomes()).containsOnlyKeys("granted");
      rig.node(0).close();
      // Nobody waits an hour: move every hold's time back instead.
      String past = "" + Instant.now().toEpochMilli();
      rig.database().execute("UPDATE doorbuster_claim SET expires_at = " + past);
      rig.database().execute("UPDATE doorbuster_hold SET expires_at = " + past);
      rig.database()
          .execute("UPDATE doorbuster_campaign SET next_expiry = " + past + ", due_at = " + past);

      Sale sale = rig.node(1).sale("sale");
      eventually(() -> granted(sale.claim(ClaimRequest.of("ann", "phone", "k"))));
      granted(sale.claim(ClaimRequest.of("bob", "phone", "k")));
      Await.until("every hold is back", () -> rig.heldInTable("sale") == 2);

      assertThat(sale.events(sale.get().version() - 1, 1))
          .extracting(Event::type)
          .as("the claims did not wait for the last expiry")
          .containsExactly("claim.expired");
      assertCounts(item(sale, "phone"), holds - 2, 2, 0);
      assertThat(sale.audit().violations()).isEmpty();
    }
  }

  @Test
  void aDeletionGoesInStepsAndAnotherNodeFinishesOneThatBrokeOff() {
    try (Rig rig = new Rig(Ledger.POSTGRESQL.fresh())) {
      Sale sale = rig.sale("sale", Settings.sale(), 25_000);
      Sale kept = rig.sale("kept", HOLDING, 10);
      Crowd.buyers("u", 25_000, "phone", sale);
      Crowd.buyers("u", 10, "phone", kept);
      sale.end(Note.none());
      long keptRows = rig.rowsOf("kept");
      rig.node(0).close();

      AtomicInteger steps = new AtomicInteger();
      Tap failAfterOneStep =
          new Tap() {
            @Override
            public void running(String sql) throws SQLException {
              if (sql.startsWith("DELETE FROM doorbuster_claim ") && steps.incrementAndGet() > 1) {
                throw new SQLException("the network is down", "08006");
              }
            }
          };
      try (Doorbuster dying =
          rig.builder().ledger(failAfterOneStep.on(rig.database().dataSource())).build()) {
        dying.sale("sale").delete();
        Await.until("a second step is tried", () -> steps.get() > 1);
      }
      assertThat(
              rig.database()
                  .queryLong("SELECT COUNT(*) FROM doorbuster_claim WHERE " + rig.rows("sale")))
          .isBetween(1L, 24_999L);

      fails(GONE, rig.node(1).sale("sale")::get);
      eventually(() -> assertThat(rig.rowsOf("sale")).isZero());
      assertThat(rig.rowsOf("kept")).isEqualTo(keptRows);
    }
  }
}
