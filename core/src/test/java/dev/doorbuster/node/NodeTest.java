package dev.doorbuster.node;

import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.Code.OUTCOME_UNKNOWN;
import static dev.doorbuster.Code.SOLD_OUT;
import static dev.doorbuster.Code.UNAVAILABLE;
import static dev.doorbuster.rig.Answers.assertCounts;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.item;
import static dev.doorbuster.rig.Answers.outcome;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.Status;
import dev.doorbuster.rig.Answers;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.RedisServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.SQLiteDataSource;

/** A node as a guest in its host's process: callbacks, starting and stopping. */
class NodeTest {
  @AutoClose private final Rig rig = new Rig(Ledger.SQLITE.fresh());

  @Test
  void blockedCallbacksStallNeitherTheEngineNorOtherCallers() {
    Sale sale = rig.sale("sale", Settings.sale(), 1_000);
    CompletableFuture<Void> release = new CompletableFuture<>();
    AtomicInteger blocked = new AtomicInteger();
    List<CompletableFuture<Void>> slow = new ArrayList<>();
    try {
      // Under the lock nothing is answered, so no callback can run on this thread.
      whileLocked(
          () -> {
            for (int i = 0; i < 20; i++) {
              slow.add(
                  sale.claimAsync(phone("slow" + i))
                      .thenRun(
                          () -> {
                            blocked.incrementAndGet();
                            release.join();
                          })
                      .toCompletableFuture());
            }
          });
      Await.until("every slow callback is running", () -> blocked.get() == 20);
      granted(sale.claim(phone("ann")));
      assertThat(Crowd.buyers("u", 200, "phone", sale).outcomes()).containsOnlyKeys("granted");
    } finally {
      release.complete(null);
    }
    slow.forEach(CompletableFuture::join);
  }

  @Test
  void aCallbackCanMakeABlockingCall() {
    Sale sale = rig.sale("sale", Settings.sale().hold(Duration.ofHours(1)), 30);
    assertThat(
            Crowd.of(
                    30,
                    i ->
                        sale.claimAsync(phone("u" + i))
                            .thenApply(won -> sale.confirm(granted(won).id())))
                .outcomes())
        .containsOnlyKeys("granted");
    assertCounts(item(sale, "phone"), 0, 0, 30);
  }

  @Test
  void answersCompleteOnTheCallersExecutor() {
    rig.sale("sale", Settings.sale(), 1);
    Executor own = task -> new Thread(task, "the caller's").start();
    Sale sale = rig.start(rig.builder().callbackExecutor(own)).sale("sale");
    CompletableFuture<String> thread = new CompletableFuture<>();
    whileLocked(
        () ->
            sale.claimAsync(phone("ann"))
                .thenRun(() -> thread.complete(Thread.currentThread().getName())));
    assertThat(thread.join()).isEqualTo("the caller's");
  }

  @Test
  void anExecutorThatRejectsLosesNoAnswer() {
    rig.sale("sale", Settings.sale(), 10);
    ExecutorService stopped = Executors.newSingleThreadExecutor();
    stopped.shutdown();
    Sale sale = rig.start(rig.builder().callbackExecutor(stopped)).sale("sale");
    assertThat(Crowd.buyers("u", 5, "phone", sale).outcomes()).containsOnlyKeys("granted");
  }

  @Test
  void aCallerThatCompletesItsOwnStageChangesNobodyElsesAnswer() {
    Sale sale = rig.sale("sale", Settings.sale(), 0);
    for (int i = 0; i < 20; i++) {
      CompletableFuture<ClaimResult> answer = sale.claimAsync(phone("u" + i)).toCompletableFuture();
      refused(SOLD_OUT, answer.join());
      answer.obtrudeException(new IllegalStateException("the caller's own business"));
    }
  }

  @Test
  void closingAnswersWhatWasAcceptedAndLeavesThePoolOpen() {
    rig.sale("sale", Settings.sale(), 5_000);
    HikariDataSource pool = rig.database().dataSource(8);
    Doorbuster node = Doorbuster.builder().ledger(pool).build();
    Sale sale = node.sale("sale");
    List<CompletableFuture<Object>> calls =
        IntStream.range(0, 2_000)
            .mapToObj(i -> Crowd.answerOf(sale.claimAsync(phone("u" + i))))
            .toList();
    node.close();

    assertThat(calls).extracting(call -> outcome(call.join())).containsOnly("granted");
    assertThat(pool.isClosed()).isFalse();
    assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    assertThat(fails(UNAVAILABLE, () -> sale.claim(phone("late")))).hasMessageContaining("clos");
    assertThat(outcome(Crowd.answerOf(sale.claimAsync(phone("late"))).join()))
        .isEqualTo("unavailable");
    fails(UNAVAILABLE, sale::get);
    fails(UNAVAILABLE, () -> sale.pause(Note.none()));
    node.close();
  }

  @Test
  void aClosedNodeLeavesNoThreadBehind() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (Doorbuster node = rig.builder().redis(RedisServer.shared().uri()).build()) {
      node.create("sale", Settings.sale().build(), List.of(ItemSpec.of("phone", 5)));
      assertThat(Crowd.buyers("u", 50, "phone", node.sale("sale")).claims()).hasSize(5);
      assertThat(engineThreadsSince(before)).isNotEmpty();
    }
    eventually(() -> assertThat(engineThreadsSince(before)).isEmpty());
  }

  @Test
  void anInterruptedCallerIsToldThatTheOutcomeIsOpen() {
    Sale sale = rig.sale("sale", Settings.sale(), 5);
    whileLocked(
        () -> {
          Thread.currentThread().interrupt();
          fails(OUTCOME_UNKNOWN, () -> sale.claim(phone("ann")));
          assertThat(Thread.interrupted()).as("the interrupt is kept").isTrue();
        });
    assertThat(outcome(rig.node(1).sale("sale").claim(phone("ann")))).isIn("granted", "repeated");
    assertCounts(item(rig.node(1).sale("sale"), "phone"), 4, 0, 1);
  }

  @Test
  void aNodeWithoutALedgerSaysSo() {
    assertThat(fails(INVALID, () -> Doorbuster.builder().build())).hasMessageContaining("ledger");
  }

  @Test
  void aBadRedisAddressIsRefusedWithoutItsPassword() {
    assertThat(fails(INVALID, () -> rig.builder().redis("reddis://:hunter2@127.0.0.1").build()))
        .hasMessageContaining("redis")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theStatusNamesTheParts() {
    assertThat(rig.node(0).status())
        .extracting(Status::dialect, Status::ledgerUp, Status::redis, Status::waiting)
        .containsExactly("sqlite", true, Status.Redis.NONE, 0);
  }

  private void whileLocked(Runnable body) {
    try (Connection lock = rig.lock("sale")) {
      body.run();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<String> engineThreadsSince(Set<Thread> before) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !before.contains(thread))
        .map(Thread::getName)
        .filter(name -> name.startsWith("doorbuster") || name.startsWith("lettuce"))
        .toList();
  }

  private static ClaimRequest phone(String user) {
    return ClaimRequest.of(user, "phone", "k");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ":memory:", "file::memory:?cache=shared", "file:a?mode=memory"})
  void aSqliteInMemoryIsToldToUseAFile(String name) {
    SQLiteDataSource source = new SQLiteDataSource();
    source.setUrl("jdbc:sqlite:" + name);
    assertThat(Answers.fails(Code.INVALID, () -> Doorbuster.builder().ledger(source).build()))
        .hasMessageContaining("use a file");
  }
}
