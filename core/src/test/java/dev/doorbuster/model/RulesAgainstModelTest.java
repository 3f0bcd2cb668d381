package dev.doorbuster.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.campaign.EditCommand;
import dev.doorbuster.internal.rules.campaign.EditItemCommand;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.draw.DrawCommand;
import dev.doorbuster.internal.rules.draw.GiveCommand;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import dev.doorbuster.internal.rules.stock.Order;
import dev.doorbuster.internal.rules.stock.StepCommand;
import dev.doorbuster.rig.Rolls;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The rules against the model, in batches of any size, while days pass and holds run out. */
class RulesAgainstModelTest {
  private static final Instant START = Instant.parse("2027-03-27T12:00:00Z");
  private static final List<Long> PAUSES_MILLIS =
      List.of(0L, 0L, 1L, 999L, 1_000L, 59_000L, 60_000L, 7_200_000L);
  private static final int STORIES = Integer.getInteger("stories", 150);
  private static final int STEPS = 200;

  private final Set<String> outcomesSeen = new TreeSet<>();

  @Test
  void salesAgree() {
    IntStream.range(0, STORIES).forEach(seed -> play(seed, Kind.SALE));
    assertThat(outcomesSeen)
        .containsExactlyInAnyOrder(
            "granted",
            "repeated",
            "cancelled",
            "done",
            "not_started",
            "paused",
            "ended",
            "user_limit",
            "sold_out",
            "key_reused",
            "hold_expired",
            "claim_cancelled",
            "claim_confirmed",
            "below_committed",
            "stock_changed",
            "not_paused");
  }

  @Test
  void drawsAgree() {
    IntStream.range(0, STORIES).forEach(seed -> play(seed, Kind.DRAW));
    assertThat(outcomesSeen)
        .contains(
            "drawn",
            "repeated",
            "no_chances",
            "key_reused",
            "granted",
            "hold_expired",
            "cancelled",
            "ended");
  }

  private void play(int seed, Kind kind) {
    Story story =
        new Story(
            seed, kind, null, Duration.ofSeconds(1), Duration.ofMinutes(1), Duration.ofHours(5));
    Settings settings =
        story.settings.toBuilder()
            .timeZone(ZoneId.of("Europe/Berlin"))
            .startsAt(seed % 3 == 0 ? START.plusSeconds(60) : null)
            .endsAt(seed % 4 == 0 ? START.plusSeconds(30 * 3_600) : null)
            .build();
    byte[] secret = HexFormat.of().parseHex(MemoryLedger.SEED);
    Model model =
        new Model(settings, story.items, (user, number) -> Rolls.byTheManual(secret, user, number));
    MemoryLedger ledger = new MemoryLedger(settings, story.items, START);
    Map<String, String> claimIds = new HashMap<>();
    Instant now = START;
    Step next = story.next(settings, List.of());

    for (int i = 0; i < STEPS; ) {
      now = now.plusMillis(story.pick(PAUSES_MILLIS));
      model.advanceTo(now);
      Draft draft = ledger.at(now).open();
      int room = story.pick(List.of(1, 2, 20));
      Command<?> command;
      do {
        command = command(next, ledger.snapshot(), claimIds);
        Object answer = MemoryLedger.answer(draft, command);
        String expected = model.apply(next);
        assertThat(Words.of(answer))
            .as("%s seed %d, step %d: %s", kind, seed, i++, next)
            .isEqualTo(expected);
        outcomesSeen.add(expected.split(" ", 2)[0]);
        Claim claim = Words.claimIn(answer);
        if (claim != null) claimIds.put(claim.user() + claim.key(), claim.id());
        next = story.next(model.settings(), model.claimed());
      } while (--room > 0
          && sharesBatch(command)
          && sharesBatch(command(next, ledger.snapshot(), claimIds)));
      ledger.commit(draft);
      assertThat(Words.counts(ledger.snapshot().campaign(now.toEpochMilli()).items()))
          .as("%s seed %d, step %d", kind, seed, i)
          .isEqualTo(model.counts());
    }
  }

  private static boolean sharesBatch(Command<?> command) {
    return command.priority() != Command.Priority.OPERATOR;
  }

  private static Command<?> command(Step step, Snapshot campaign, Map<String, String> claimIds) {
    Note note = Note.none();
    if (step instanceof Step.Buy buy) {
      return Order.of(
          ClaimRequest.of(buy.user(), buy.item(), buy.key()).withQuantity(buy.quantity()));
    } else if (step instanceof Step.Spin spin) {
      return DrawCommand.of(DrawRequest.of(spin.user(), spin.key()));
    } else if (step instanceof Step.Give gift) {
      return new GiveCommand(gift.user(), gift.count(), gift.key(), note);
    } else if (step instanceof Step.Confirm confirm) {
      String claim = claimIds.get(confirm.user() + confirm.key());
      return StepCommand.confirm(ConfirmRequest.of(claim).withIfAvailable(confirm.ifAvailable()));
    } else if (step instanceof Step.Cancel cancel) {
      String claim = claimIds.get(cancel.user() + cancel.key());
      return StepCommand.cancel(CancelRequest.of(claim).withRefund(cancel.refund()));
    } else if (step instanceof Step.Adjust adjust) {
      return new AdjustCommand(adjust.request());
    } else if (step instanceof Step.Edit edit) {
      return new EditCommand(campaign.revision(), edit.settings(), note);
    } else if (step instanceof Step.LimitItem limit) {
      ItemSpec spec = campaign.items().find(limit.item()).spec();
      return new EditItemCommand(spec, spec.withUserLimit(limit.userLimit()), note);
    }
    return switch ((Step.Switch) step) {
      case PAUSE -> Lifecycle.moveTo(Phase.PAUSED, note);
      case RESUME -> Lifecycle.moveTo(Phase.RUNNING, note);
      case END -> Lifecycle.moveTo(Phase.ENDED, note);
    };
  }
}
