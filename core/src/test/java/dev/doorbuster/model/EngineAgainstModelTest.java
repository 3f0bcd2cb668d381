package dev.doorbuster.model;

import static dev.doorbuster.rig.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Drawn;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Ledger;
import dev.doorbuster.rig.Rig;
import dev.doorbuster.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The whole engine against the model. Here what the rules decide must also survive being written,
 * read back and refused from the view. Time is real, so a hold is either a blink or for good.
 */
@Tag("slow")
class EngineAgainstModelTest {
  private static final Duration BLINK = Duration.ofMillis(1);
  private static final Instant MODEL_START = Instant.parse("2030-01-01T12:00:00Z");
  private static final int STEPS = 150;

  @ParameterizedTest
  @CsvSource({"SQLITE, 0", "MARIADB, 100", "POSTGRESQL, 200"})
  void theyGiveTheSameAnswers(Ledger ledger, int firstSeed) {
    try (Rig rig =
        new Rig(ledger.fresh(), ledger == Ledger.SQLITE ? null : RedisServer.shared().uri())) {
      for (int seed = firstSeed; seed < firstSeed + Integer.getInteger("stories", 6); seed++) {
        play(rig.node(0), seed);
      }
    }
  }

  private static void play(Doorbuster node, int seed) {
    Story story =
        new Story(seed, seed % 2 == 0 ? Kind.SALE : Kind.DRAW, null, BLINK, Duration.ofHours(1));
    // A zone in which it is now about noon, so that the day cannot turn during the story.
    ZoneOffset zone = ZoneOffset.ofHours(12 - Instant.now().atZone(ZoneOffset.UTC).getHour());
    Settings settings = story.settings.toBuilder().timeZone(zone).build();
    String id = "seed-" + seed;
    node.create(id, settings, story.items);
    AtomicInteger lastRoll = new AtomicInteger();
    Model model = new Model(settings, story.items, (user, number) -> lastRoll.get());
    Map<String, String> claimIds = new HashMap<>();
    Instant noon = MODEL_START.minusSeconds(zone.getTotalSeconds());

    for (int i = 0; i < STEPS; i++) {
      Step step = story.next(model.settings(), model.claimed());
      Object answer = send(node, id, step, claimIds);
      if (answer instanceof Drawn drawn) lastRoll.set(drawn.draw().roll());
      model.advanceTo(noon.plusSeconds(i));
      assertThat(Words.of(answer))
          .as("seed %d, step %d: %s", seed, i, step)
          .isEqualTo(model.apply(step));

      Claim claim = Words.claimIn(answer);
      if (claim != null) {
        claimIds.put(claim.user() + claim.key(), claim.id());
        if (claim.state() == ClaimState.HELD
            && claim.createdAt().plus(BLINK).equals(claim.expiresAt())) {
          Await.pass(claim.expiresAt());
        }
      }
    }
    model.advanceTo(noon.plusSeconds(STEPS));
    eventually(
        () ->
            assertThat(Words.counts(node.campaign(id).get().items()))
                .as(id)
                .isEqualTo(model.counts()));
    assertThat(node.campaign(id).audit().violations()).as(id).isEmpty();
  }

  private static Object send(Doorbuster node, String id, Step step, Map<String, String> claimIds) {
    Sale sale = node.sale(id);
    Note note = Note.none();
    try {
      if (step instanceof Step.Buy buy) {
        return sale.claim(
            ClaimRequest.of(buy.user(), buy.item(), buy.key()).withQuantity(buy.quantity()));
      } else if (step instanceof Step.Spin spin) {
        return node.lottery(id).draw(DrawRequest.of(spin.user(), spin.key()));
      } else if (step instanceof Step.Give gift) {
        return node.lottery(id).giveChances(gift.user(), gift.count(), gift.key(), note);
      } else if (step instanceof Step.Confirm confirm) {
        String claim = claimIds.get(confirm.user() + confirm.key());
        return sale.confirm(ConfirmRequest.of(claim).withIfAvailable(confirm.ifAvailable()));
      } else if (step instanceof Step.Cancel cancel) {
        String claim = claimIds.get(cancel.user() + cancel.key());
        return sale.cancel(CancelRequest.of(claim).withRefund(cancel.refund()));
      } else if (step instanceof Step.Adjust adjust) {
        return sale.adjust(adjust.request());
      } else if (step instanceof Step.Edit edit) {
        return sale.edit(old -> edit.settings(), note);
      } else if (step instanceof Step.LimitItem limit) {
        return sale.editItem(limit.item(), spec -> spec.withUserLimit(limit.userLimit()), note);
      }
      return switch ((Step.Switch) step) {
        case PAUSE -> sale.pause(note);
        case RESUME -> sale.resume(note);
        case END -> sale.end(note);
      };
    } catch (DoorbusterException refusal) {
      return refusal;
    }
  }
}
