package dev.doorbuster.fault;

import static dev.doorbuster.Code.ENDED;
import static dev.doorbuster.Code.SOLD_OUT;
import static dev.doorbuster.fault.Sales.buyersOf;
import static dev.doorbuster.fault.Sales.phone;
import static dev.doorbuster.fault.Sales.sellOut;
import static dev.doorbuster.rig.Answers.assertCounts;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.item;
import static dev.doorbuster.rig.Answers.outcome;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Soon;
import dev.doorbuster.rig.Tap;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Somebody holds a campaign's lock and does not let go. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class StuckLockTest {
  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL", "POSTGRESQL"})
  void aNodeFrozenWithTheLockLosesIt(Ledger ledger) {
    CompletableFuture<Void> frozen = new CompletableFuture<>();
    CompletableFuture<Void> thawed = new CompletableFuture<>();
    try (Rig rig = new Rig(ledger.fresh())) {
      Sale healthy = rig.sale("sale", Settings.sale(), 1);
      Sale freezing = freezingBeforeItWrites(rig, frozen, thawed);
      CompletableFuture<Object> ann = Crowd.answerOf(freezing.claimAsync(phone("ann")));
      try {
        Await.until("the node is frozen", frozen::isDone);
        // Left to themselves, the databases would wait for hours or for ever.
        eventually(() -> assertThat(healthy.claim(phone("bob"))).isInstanceOf(Granted.class));
      } finally {
        thawed.complete(null);
      }
      assertThat(outcome(ann.join())).isIn("unavailable", "outcome_unknown");
      eventually(() -> refused(SOLD_OUT, freezing.claim(phone("ann"))));
      assertThat(buyersOf(healthy)).containsExactly("bob");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL", "POSTGRESQL"})
  void stuckCampaignsDoNotHoldUpAnotherAndTheirCallsAreDroppedForGood(Ledger ledger)
      throws SQLException {
    try (Rig rig = new Rig(ledger.fresh())) {
      Stream.of("stuck", "free").forEach(id -> rig.sale(id, Settings.sale(), 10));
      Doorbuster oneThread = rig.start(rig.builder().ledgerThreads(1));
      try (Connection lock = rig.lock("stuck")) {
        CompletableFuture<Object> waiting =
            Crowd.answerOf(oneThread.sale("stuck").claimAsync(phone("ann")));
        Await.sleep(100);
        granted(oneThread.sale("free").claim(phone("bob")));
        assertCounts(item(oneThread.sale("stuck"), "phone"), 10, 0, 0);
        assertThat(outcome(waiting.join())).isEqualTo("unavailable");
      }
      granted(oneThread.sale("stuck").claim(phone("cy")));
      assertThat(buyersOf(oneThread.sale("stuck"))).containsExactly("cy");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void aCallThatWaitsForTheLockAcrossTheEndIsTooLate(Ledger ledger) throws SQLException {
    try (Rig rig = new Rig(ledger.fresh())) {
      Sale sale = rig.sale("sale", Settings.sale(), 10);
      Instant end = Soon.end(sale, 700);
      CompletableFuture<Object> waiting;
      try (Connection lock = rig.lock("sale")) {
        waiting = Crowd.answerOf(sale.claimAsync(phone("ann")));
        Await.pass(end);
      }
      refused(ENDED, waiting.join());
    }
  }

  @Test
  void aShortQueueThatHasWaitedLongIsCalledBehindAndNotFull() {
    CompletableFuture<Void> frozen = new CompletableFuture<>();
    CompletableFuture<Void> thawed = new CompletableFuture<>();
    try (Rig rig = new Rig(Ledger.MARIADB.fresh())) {
      rig.sale("sale", Settings.sale(), 1_000_000);
      Sale sale = freezingBeforeItWrites(rig, frozen, thawed);
      var unused = sale.claimAsync(phone("ann"));
      try {
        Await.until("the node is frozen", frozen::isDone);
        eventually(
            () ->
                assertThat(Crowd.answerOf(sale.claimAsync(phone("bob"))).getNow("still waiting"))
                    .asString()
                    .contains("the ledger is behind: calls for \"sale\" have waited over 2 s"));
      } finally {
        thawed.complete(null);
      }
      eventually(() -> granted(sale.claim(phone("cy"))));
    }
  }

  @Test
  void aFullQueueTurnsTheExcessAwayAtOnceAndServesTheRest() throws SQLException {
    try (Rig rig = new Rig(Ledger.MARIADB.fresh())) {
      rig.sale("sale", Settings.sale(), 1_000);
      Sale other = rig.sale("other", Settings.sale(), 1);
      Doorbuster small = rig.start(rig.builder().queueMax(20));
      Sale sale = small.sale("sale");
      granted(sale.claim(phone("first")));
      List<CompletableFuture<Object>> calls;
      try (Connection lock = rig.lock("sale")) {
        calls =
            IntStream.range(0, 500)
                .mapToObj(i -> Crowd.answerOf(sale.claimAsync(phone("u" + i))))
                .toList();
        assertThat(calls.get(499).join()).asString().contains("sale", "full");
        assertThat(small.status().waiting()).isBetween(1, 20);
        granted(small.sale(other.id()).claim(phone("bob")));
      }
      assertThat(new Crowd(calls.stream().map(CompletableFuture::join).toList()).outcomes())
          .isEqualTo(Map.of("granted", 20, "unavailable", 480));
      eventually(() -> assertThat(small.status().waiting()).isZero());
      sellOut(rig, "sale", 979, 1_000);
    }
  }

  private static Sale freezingBeforeItWrites(
      Rig rig, CompletableFuture<Void> frozen, CompletableFuture<Void> thawed) {
    Tap freeze =
        new Tap() {
          @Override
          public void running(String sql) {
            if (sql.startsWith("INSERT INTO doorbuster_claim")) frozen.complete(null);
            if (frozen.isDone()) thawed.join();
          }
        };
    return rig.start(rig.builder().ledger(freeze.on(rig.database().dataSource()))).sale("sale");
  }
}
