package dev.doorbuster.node;

import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.repeated;
import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.engine.Engine;
import dev.doorbuster.internal.recovery.Recovery;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.rig.Tap;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** One campaign's traffic, or a busy machine, does not take a node from the others. */
class NeighbourTest {
  private static final ClaimRequest ANN = ClaimRequest.of("ann", "phone", "k");

  @AutoClose private final Rig rig = new Rig(Ledger.SQLITE.fresh());
  private final SimpleMeterRegistry meters = new SimpleMeterRegistry();

  @Test
  void aFloodOfUnknownIdsCostsFewQueriesAndNoRealCampaignItsTurn() {
    String claim =
        granted(rig.sale("held", Settings.sale().hold(Duration.ofHours(1)), 1).claim(ANN)).id();
    IntStream.range(0, 10).forEach(i -> rig.sale("real" + i, Settings.sale(), 1));
    List<String> statements = new CopyOnWriteArrayList<>();
    Doorbuster cold =
        rig.start(rig.builder().ledger(Tap.recording(statements).on(rig.database().dataSource(8))));

    Crowd crowd =
        Crowd.of(
            30_001,
            i ->
                i == 30_000
                    ? cold.sale("held").confirmAsync(ConfirmRequest.of(claim))
                    : cold.sale(i % 3000 == 2999 ? "real" + i / 3000 : "none" + i).claimAsync(ANN));

    assertThat(crowd.outcomes()).containsOnlyKeys("granted", "not_found");
    assertThat(crowd.answers().stream().filter(Granted.class::isInstance)).hasSize(11);
    assertThat(statements).filteredOn(sql -> sql.endsWith("WHERE id = ?")).hasSizeLessThan(1000);
  }

  @Test
  void viewsThatDoNotFitAreEvictedAndLoadedAgain() {
    List<ItemSpec> items =
        IntStream.range(0, 1000).mapToObj(i -> ItemSpec.of(i == 0 ? "phone" : "i" + i, 1)).toList();
    try (Doorbuster node = start(rig.database().dataSource(8), 5 << 20, Ticker.SYSTEM)) {
      for (int i = 0; i < 8; i++) {
        node.create("large" + i, Settings.sale().build(), items);
        granted(node.sale("large" + i).claim(ANN));
      }
      eventually(
          () ->
              assertThat(meters.get("doorbuster.view.campaigns").gauge().value())
                  .isBetween(1.0, 3.0));
      repeated(node.sale("large0").claim(ANN));
    }
  }

  @Test
  void aStartHasNoDeadline() {
    AtomicLong nanos = new AtomicLong();
    Tap slow =
        new Tap() {
          @Override
          public void running(String sql) {
            if (sql.contains("FROM doorbuster_policy") && nanos.get() == 0) {
              nanos.set(Duration.ofSeconds(20).toNanos());
              Await.sleep(200);
            }
          }
        };
    try (Doorbuster node = start(slow.on(rig.database().dataSource(8)), 5 << 20, nanos::get)) {
      assertThat(nanos).hasPositiveValue();
      assertThat(node.status().dialect()).isEqualTo("sqlite");
    }
  }

  @Test
  void enginesInOneJvmDivideTheMemoryForKeptCommits() {
    LongSupplier share = Recovery.Options.DEFAULT.keptBytesMax();
    try (Doorbuster unused = start(rig.database().dataSource(8), 5 << 20, Ticker.SYSTEM)) {
      long before = share.getAsLong();
      try (Doorbuster unusedToo = start(rig.database().dataSource(8), 5 << 20, Ticker.SYSTEM)) {
        assertThat(share.getAsLong())
            .isLessThan(before)
            .isLessThanOrEqualTo(Runtime.getRuntime().maxMemory() / 20);
      }
      assertThat(share.getAsLong()).isEqualTo(before);
    }
  }

  private Doorbuster start(DataSource pool, long heapBytes, Ticker ticker) {
    return Engine.start(
        new Engine.Options(
            pool, null, meters, null, 1, 100, heapBytes, Recovery.Options.DEFAULT, ticker));
  }
}
