package dev.doorbuster.fault;

import static dev.doorbuster.Code.NOT_FOUND;
import static dev.doorbuster.Code.OUTCOME_UNKNOWN;
import static dev.doorbuster.Code.SOLD_OUT;
import static dev.doorbuster.fault.Sales.buyersOf;
import static dev.doorbuster.fault.Sales.phone;
import static dev.doorbuster.fault.Sales.sellOut;
import static dev.doorbuster.rig.Answers.assertCounts;
import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.item;
import static dev.doorbuster.rig.Answers.outcome;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Granted;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Answers;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Tap;
import dev.doorbuster.testkit.Database;
import dev.doorbuster.testkit.DatabaseServer;
import dev.doorbuster.testkit.FaultProxy;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A node cut off from its ledger never grants, says what it knows, and recovers by itself. */
@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class DatabaseFaultTest {
  @ParameterizedTest
  @CsvSource({"MARIADB, killed", "POSTGRESQL, frozen"})
  void theServerIsKilledOrFrozenAmidACrowd(Database kind, String fault) {
    try (DatabaseServer server = DatabaseServer.start(kind);
        Rig rig = new Rig(server.fresh())) {
      Runnable hurt = fault.equals("killed") ? server::kill : server::freeze;
      Runnable heal = fault.equals("killed") ? server::restart : server::thaw;
      Sale sale = rig.sale("sale", Settings.sale(), 1_100);
      Crowd crowd =
          Crowd.of(
              1_000,
              i -> {
                CompletionStage<ClaimResult> call = sale.claimAsync(phone("u" + i));
                if (i == 100) granted(call.toCompletableFuture().join());
                if (i == 500) hurt.run();
                return call;
              });
      assertThat(crowd.answers().subList(501, 1_000))
          .extracting(Answers::outcome)
          .containsOnly("unavailable");
      assertThat(rig.node(0).status().ledgerUp()).isFalse();

      heal.run();
      eventually(() -> assertThat(sale.claim(phone("back"))).isInstanceOf(Granted.class));
      List<String> buyers = buyersOf(sale);
      for (int i = 0; i < 1_000; i++) {
        assertThat(outcome(crowd.answers().get(i)))
            .as("u" + i)
            .isIn(buyers.contains("u" + i) ? "granted" : "unavailable", "outcome_unknown");
      }
      sellOut(rig, "sale", 1_100 - buyers.size(), 1_200);
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SQLITE")
  void aStalledNetworkGetsEveryKindOfCallAnsweredAndNoneCommittedLater(Ledger ledger) {
    try (FaultProxy proxy = FaultProxy.start();
        Rig rig = new Rig(ledger.fresh().through(proxy))) {
      Sale sale = rig.sale("sale", Settings.sale().hold(Duration.ofHours(1)), 1);
      String claim = granted(sale.claim(phone("ann"))).id();
      refused(SOLD_OUT, sale.claim(phone("bob")));
      long version = sale.get().version();

      proxy.stall();
      Await.outStaleness();
      List<Supplier<Object>> calls =
          List.of(
              () -> sale.claim(phone("bob")),
              () -> sale.claim(phone("ann")),
              () -> sale.cancel(claim),
              () -> sale.pause(Note.none()),
              () -> sale.adjust(AdjustmentRequest.delta("phone", 1, "k")),
              () -> sale.claims(Query.all()),
              () -> rig.node(0).sale("cold").claim(phone("bob")),
              () -> rig.node(0).create("new", Settings.sale().build(), List.of()),
              () -> rig.node(0).campaigns(Query.all()),
              sale::availability,
              sale::get);
      long start = System.nanoTime();
      assertThat(Crowd.ofThreads(calls.size(), i -> calls.get(i).get()).answers())
          .extracting(Answers::outcome)
          .containsOnly("unavailable");
      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .as("the engine's deadline answered, not the pool's 30 seconds")
          .isLessThan(Duration.ofSeconds(15));

      proxy.heal();
      eventually(() -> repeated(sale.claim(phone("ann"))));
      eventually(() -> assertThat(rig.node(0).status().ledgerUp()).isTrue());
      assertThat(sale.get().version()).isEqualTo(version);
      fails(NOT_FOUND, () -> rig.node(0).sale("new").get());
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SQLITE")
  void aLostCommitOrALostReplyIsResolvedByLooking(Ledger ledger) {
    try (FaultProxy proxy = FaultProxy.start();
        Rig rig = new Rig(ledger.fresh().through(proxy))) {
      Sale sale = rig.sale("sale", Settings.sale().hold(Duration.ofHours(1)), 10);
      CompletableFuture<Void> lost = proxy.dropNextCommitReply("marked-ann");
      Claim claim = granted(sale.claim(phone("marked-ann")));
      assertThat(lost).isDone();

      lost = proxy.dropNextCommitReply("marked-restock");
      assertThat(sale.adjust(AdjustmentRequest.delta("phone", 5, "marked-restock")).repeated())
          .isFalse();
      assertThat(lost).isDone();

      lost = proxy.dropNextCommitReply("marked-cancel");
      cancelled(sale.cancel(CancelRequest.of(claim.id()).withNote(Note.because("marked-cancel"))));
      assertThat(lost).isDone();

      lost = proxy.dropNextCommitReply("marked-sale");
      assertThat(rig.node(0).create("marked-sale", Settings.sale().build(), List.of()).value().id())
          .isEqualTo("marked-sale");
      assertThat(lost).isDone();

      lost = proxy.dropNextCommit("marked-bob");
      String bob = outcome(Crowd.answerOf(sale.claimAsync(phone("marked-bob"))).join());
      assertThat(lost).isDone();
      assertThat(bob).isEqualTo(buyersOf(sale).contains("marked-bob") ? "granted" : "unavailable");
      sellOut(rig, "sale", bob.equals("granted") ? 14 : 15, 20);
    }
  }

  @ParameterizedTest
  @CsvSource({"MARIADB, true", "POSTGRESQL, false"})
  void aCommitWhoseFateCannotBeLookedUpIsUnknownUntilRepeated(Ledger ledger, boolean arrives) {
    try (FaultProxy proxy = FaultProxy.start();
        Rig rig = new Rig(ledger.fresh().through(proxy))) {
      Sale sale = rig.sale("sale", Settings.sale(), 1);
      CompletableFuture<Void> lost =
          arrives ? proxy.dropNextCommitReply("marked") : proxy.dropNextCommit("marked");
      AtomicBoolean cutOff = new AtomicBoolean(true);
      AtomicBoolean written = new AtomicBoolean();
      AtomicBoolean sent = new AtomicBoolean();
      Tap tap =
          new Tap() {
            @Override
            public void running(String sql) throws SQLException {
              if (sent.get() && cutOff.get())
                throw new SQLException("the network is down", "08S01");
              if (sql.startsWith("INSERT INTO doorbuster_claim")) written.set(true);
              if (sql.equals("COMMIT") && written.get()) sent.set(true);
            }
          };
      Sale cut = rig.start(rig.builder().ledger(tap.on(rig.database().dataSource(8)))).sale("sale");

      fails(OUTCOME_UNKNOWN, () -> cut.claim(phone("marked")));
      assertThat(lost).isDone();
      cutOff.set(false);
      assertThat(outcome(cut.claim(phone("marked")))).isEqualTo(arrives ? "repeated" : "granted");
      assertThat(buyersOf(sale)).containsExactly("marked");
    }
  }

  @Test
  void aCommitThatFailedIsNotMistakenForAnotherNodesThatTookItsNumber() {
    try (FaultProxy proxy = FaultProxy.start();
        Rig rig = new Rig(Ledger.MARIADB.fresh())) {
      Sale other = rig.sale("sale", Settings.sale(), 1);
      CompletableFuture<Void> lost = proxy.dropNextCommit("marked");
      CompletableFuture<Object> rival = lost.thenApplyAsync(unused -> other.claim(phone("bob")));
      Tap rivalGoesFirst =
          new Tap() {
            @Override
            public void running(String sql) {
              if (lost.isDone()) rival.join();
            }
          };
      Sale cut =
          rig.start(
                  rig.builder()
                      .ledger(rivalGoesFirst.on(rig.database().through(proxy).dataSource())))
              .sale("sale");

      String answer = outcome(Crowd.answerOf(cut.claimAsync(phone("marked"))).join());
      assertThat(lost).isDone();
      assertThat(answer).isIn("sold_out", "unavailable");
      granted(rival.join());
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SQLITE")
  void connectionsCutBetweenCallsCostNoCall(Ledger ledger) {
    try (FaultProxy proxy = FaultProxy.start();
        Rig rig = new Rig(ledger.fresh().through(proxy))) {
      Sale sale = rig.sale("sale", Settings.sale(), 10);
      for (int i = 1; i <= 3; i++) {
        proxy.cut();
        granted(sale.claim(phone("u" + i)));
        proxy.cut();
        assertCounts(item(sale, "phone"), 10 - i, 0, i);
      }
    }
  }
}
