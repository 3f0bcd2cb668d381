package dev.doorbuster.model;

import static dev.doorbuster.rig.Answers.drawn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.StockEdits;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.rules.campaign.AddItemsCommand;
import dev.doorbuster.internal.rules.campaign.EditCommand;
import dev.doorbuster.internal.rules.campaign.EditItemCommand;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.draw.DrawCommand;
import dev.doorbuster.internal.rules.draw.GiveCommand;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import dev.doorbuster.internal.rules.stock.StepCommand;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.rig.Proofs;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The stored proof is what the writer of release 0.1.0 made of this history. */
class VersionOneProofTest {
  private static final Note NONE = Note.none();

  @Test
  void aWheelThatUsesNothingNewDiffersFromItOnlyInTheVersion() throws IOException {
    Instant start = Instant.parse("2030-01-01T00:00:00Z");
    Settings settings =
        Settings.draw()
            .name("抽奖 \"😀\"")
            .timeZone(ZoneId.of("Asia/Shanghai"))
            .startsAt(start)
            .hold(Duration.ofMinutes(1))
            .rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 9, Duration.ofMinutes(1)))
            .stockEdits(StockEdits.PAUSED_ONLY)
            .build();
    ItemSpec mug = ItemSpec.of("mug", 100).withProbability(new BigDecimal("0.999999999"));
    ItemSpec pen = ItemSpec.of("pen", 1_000_000_000_000L).withProbability(new BigDecimal("1e-9"));
    MemoryLedger ledger = new MemoryLedger(settings, List.of(mug), start);
    ledger.decide(Lifecycle.moveTo(Phase.PAUSED, NONE));
    ledger.decide(new AddItemsCommand(List.of(pen), NONE));
    ledger.decide(new AdjustCommand(AdjustmentRequest.delta("mug", -10, "k")));
    ledger.decide(Lifecycle.moveTo(Phase.RUNNING, NONE));
    String late = drawn(ledger.decide(DrawCommand.of(DrawRequest.of("张伟", "1")))).claim().id();
    ledger.at(start.plusMillis(60_250));
    ledger.decide(StepCommand.confirm(ConfirmRequest.of(late).withIfAvailable(true)));
    ledger.decide(new EditItemCommand(mug, mug.withName("Mug").withUserLimit(1), NONE));
    Settings edited = settings.toBuilder().chancesTotal(0).chancesPerDay(10).userLimit(20).build();
    ledger.decide(new EditCommand(ledger.campaign().revision(), edited, NONE));
    ledger.decide(new GiveCommand("张伟", 2, "k", NONE));
    ledger.decide(DrawCommand.of(DrawRequest.of("张伟", "2")));
    ledger.decide(StepCommand.cancel(CancelRequest.of(late).withRefund(true)));

    List<String> lines = ledger.endAndProve();

    try (InputStream stored = getClass().getResourceAsStream("/proofs/0.1.0.jsonl")) {
      String first = new String(stored.readAllBytes(), UTF_8);
      Proofs.holding(out -> out.write(first.getBytes(UTF_8)));
      assertThat(lines)
          .isEqualTo(first.replaceFirst("\"version\":1", "\"version\":2").lines().toList());
    }
  }
}
