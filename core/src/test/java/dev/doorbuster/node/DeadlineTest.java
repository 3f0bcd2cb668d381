package dev.doorbuster.node;

import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.outcome;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.async.Deadline;
import dev.doorbuster.internal.engine.Engine;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Every call is answered within its deadline, on a ticker that the test moves. */
class DeadlineTest {
  private final AtomicLong nanos = new AtomicLong();

  @Test
  void whileTheLockIsStuckEveryKindOfCallFailsInTimeAndCommitsNothing() throws Exception {
    try (Rig rig = new Rig(Ledger.SQLITE.fresh());
        Doorbuster node =
            Engine.start(
                new Engine.Options(
                    rig.database().dataSource(8),
                    null,
                    null,
                    null,
                    1,
                    100,
                    1 << 28,
                    Recovery.Options.DEFAULT,
                    nanos::get))) {
      node.create(
          "c", Settings.sale().hold(Duration.ofHours(1)).build(), List.of(ItemSpec.of("phone", 9)));
      Sale sale = node.sale("c");
      Claim held = granted(sale.claim(ClaimRequest.of("ann", "phone", "k")));
      long version = sale.get().version();
      List<CompletableFuture<?>> calls = new ArrayList<>();

      try (Connection unused = rig.lock("c")) {
        calls.add(sale.claimAsync(ClaimRequest.of("bob", "phone", "k")).toCompletableFuture());
        calls.add(sale.confirmAsync(ConfirmRequest.of(held.id())).toCompletableFuture());
        calls.add(
            CompletableFuture.supplyAsync(
                () -> sale.pause(Note.none()), job -> new Thread(job).start()));
        Await.until("all wait", () -> node.status().waiting() == 3);
        nanos.addAndGet(SECONDS.toNanos(1));
        assertThat(calls).noneMatch(CompletableFuture::isDone);

        nanos.addAndGet(Deadline.COMMIT_NANOS - SECONDS.toNanos(1));

        Await.until("all are answered", () -> calls.stream().allMatch(CompletableFuture::isDone));
        assertThat(calls)
            .extracting(call -> call.handle((value, failure) -> outcome(failure)).join())
            .containsOnly("unavailable");
      }
      granted(sale.claim(ClaimRequest.of("cy", "phone", "k")));
      assertThat(sale.get().version()).isEqualTo(version + 1);
    }
  }

  @Test
  void aCommitThatWasStartedIsNeverCalledUnavailable() {
    Deadline deadline = new Deadline(0);
    assertThat(deadline.startCommit(Deadline.WORK_NANOS - 1)).isTrue();

    assertThat(deadline.expire(Deadline.COMMIT_NANOS - 1)).isNull();
    assertThat(deadline.expire(Deadline.COMMIT_NANOS).code()).isEqualTo(Code.OUTCOME_UNKNOWN);
  }

  @Test
  void aCallThatWasCalledUnavailableCannotCommit() {
    Deadline deadline = new Deadline(0);
    assertThat(deadline.expire(Deadline.WORK_NANOS - 1)).isNull();
    assertThat(deadline.expire(Deadline.WORK_NANOS).code()).isEqualTo(Code.UNAVAILABLE);

    assertThat(deadline.startCommit(0)).isFalse();
  }
}
