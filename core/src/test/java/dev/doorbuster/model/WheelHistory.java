package dev.doorbuster.model;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Drawn;
import dev.doorbuster.DrawnBatch;
import dev.doorbuster.Guarantee;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.OddsEdits;
import dev.doorbuster.Refund;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Gaps;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.campaign.AddItemsCommand;
import dev.doorbuster.internal.rules.campaign.EditCommand;
import dev.doorbuster.internal.rules.campaign.EditItemCommand;
import dev.doorbuster.internal.rules.campaign.Lifecycle;
import dev.doorbuster.internal.rules.campaign.RemoveItemCommand;
import dev.doorbuster.internal.rules.draw.DrawCommand;
import dev.doorbuster.internal.rules.draw.GiveCommand;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import dev.doorbuster.internal.rules.stock.Holds;
import dev.doorbuster.internal.rules.stock.RefundCommand;
import dev.doorbuster.internal.rules.stock.StepCommand;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** Users and operators who try everything at random on a wheel. Much of it is refused. */
final class WheelHistory {
  private static final Note NONE = Note.none();
  private static final List<String> ITEMS = List.of("a", "b", "c", "d", "e");

  private final Random random;
  private final ZoneId zone;
  private final List<String> claims = new ArrayList<>(List.of("none"));
  private final MemoryLedger ledger;
  private Instant now;
  private int keys;

  WheelHistory(Random random, ZoneId zone, Instant start) {
    this.random = random;
    this.zone = zone;
    this.now = start;
    boolean blank = random.nextInt(4) == 0;
    Settings.Builder settings =
        Settings.draw()
            .timeZone(zone)
            .tiers(List.of("vip"))
            .hold(Duration.ofHours(1))
            .oddsEdits(any(OddsEdits.values()));
    this.ledger =
        new MemoryLedger(
            settings
                .fallback(blank ? null : any("d", null))
                .guarantee(blank ? null : any(new Guarantee(2, "c"), null))
                .build(),
            ITEMS.subList(0, 4).stream().map(id -> blank ? ItemSpec.of(id, 9) : item(id)).toList(),
            start);
  }

  MemoryLedger run(int steps) {
    for (int i = 0; i < steps; i++) {
      // Now and then a step of the clock is corrected.
      now =
          now.plusSeconds(
              random.nextInt(40) == 0 ? -random.nextInt(90_000) : random.nextInt(5_000));
      ledger.at(now);
      if (random.nextInt(200) == 0) {
        Draft draft = new Draft(ledger.snapshot(), now.toEpochMilli());
        long seq = draft.journal().nextSeq() + 1000;
        draft.set(
            draft.state(Gaps.NONE).with(new Gaps.Range(draft.before().version(), seq), 0, false));
        draft.journal().jumpTo(seq, Journal.BY_SYSTEM);
        ledger.commit(draft);
      }
      Object answer = ledger.decide(random.nextInt(4) == 0 ? operation() : request());
      List<Draw> draws =
          answer instanceof Drawn one
              ? List.of(one.draw())
              : answer instanceof DrawnBatch batch ? batch.draws() : List.of();
      draws.stream()
          .map(Draw::claim)
          .filter(Objects::nonNull)
          .forEach(claim -> claims.add(claim.id()));
    }
    return ledger;
  }

  private Command<?> request() {
    DrawRequest draw =
        DrawRequest.of(any("ann", "bo", "cy"), "k" + ++keys).withTier(any("vip", null));
    String claim = claims.get(Math.max(0, claims.size() - 1 - random.nextInt(any(2, 12))));
    return switch (random.nextInt(11)) {
      case 0 -> DrawCommand.batch(draw, 1 + random.nextInt(10));
      case 1, 2 -> StepCommand.confirm(ConfirmRequest.of(claim).withIfAvailable(true));
      case 3 -> StepCommand.cancel(CancelRequest.of(claim).withRefund(random.nextBoolean()));
      case 4 -> new RefundCommand(claim, new Refund(1, random.nextBoolean()), draw.key(), NONE);
      case 5 -> StepCommand.onClaim(claim, new Holds.Extend(Duration.ofHours(any(1, 5)), NONE));
      default -> DrawCommand.of(draw);
    };
  }

  private Command<?> operation() {
    Campaign campaign = ledger.campaign();
    ItemSpec item =
        campaign.items().isEmpty()
            ? item("a")
            : campaign.items().get(random.nextInt(campaign.items().size())).spec();
    ItemSpec other = item(item.id());
    if (campaign.state() == CampaignState.PAUSED && random.nextBoolean()) {
      return Lifecycle.moveTo(Phase.RUNNING, NONE);
    }
    return switch (random.nextInt(12)) {
      case 0 -> Lifecycle.moveTo(Phase.PAUSED, NONE);
      case 1 -> new AddItemsCommand(List.of(item(any(ITEMS.toArray(String[]::new)))), NONE);
      case 2 -> new RemoveItemCommand(item.id(), NONE);
      case 3 -> new AdjustCommand(AdjustmentRequest.delta(item.id(), any(-1, 2, 9), "k" + ++keys));
      case 4 -> new GiveCommand("ann", 3, "k" + ++keys, NONE);
      case 5 -> new EditItemCommand(item, other, NONE);
      case 6 ->
          new EditItemCommand(
              item,
              other
                  .withProbability(item.probability())
                  .withTiers(item.tiers())
                  .withTags(item.tags()),
              NONE);
      default -> new EditCommand(campaign.revision(), edited(campaign.settings()), NONE);
    };
  }

  private Settings edited(Settings from) {
    Settings.Builder to = from.toBuilder();
    Limit daily = Limit.of("daily", any(1, 3)).withDaily(true);
    Limit tagged = Limit.of("tagged", any(2, 6)).withTag("t");
    Limit once = Limit.of("once", any(1, 2)).withTag("t").withDaily(true).withRefill(false);
    switch (random.nextInt(10)) {
      case 0 -> to.guarantee(any(new Guarantee(any(1, 3), "c"), null));
      case 1 -> to.fallback(any("d", null));
      case 2 -> to.oddsEdits(any(OddsEdits.values()));
      case 3 ->
          to.hold(any(Duration.ofMinutes(30), Duration.ofHours(3), null))
              .holdMax(any(Duration.ofHours(4), null));
      case 4 ->
          to.chancesPerDay(any(4L, null))
              .chancesTotal(any(30L, null, null))
              .userLimit(any(8L, null));
      case 5 ->
          to.endsAt(now.plus(Duration.ofHours(any(40, 900))))
              .timeZone(any(zone, zone, zone, ZoneId.of("UTC")));
      default ->
          to.limits(Stream.of(daily, tagged, once).filter(limit -> random.nextBoolean()).toList());
    }
    return to.build();
  }

  private ItemSpec item(String id) {
    Release release =
        new Release(
            now.minusSeconds(random.nextInt(9_000) - 3_000),
            Duration.ofHours(any(5, 24, 48)),
            any(1, 3),
            random.nextBoolean());
    return ItemSpec.of(id, any(3, 40))
        .withProbability(new BigDecimal(any("0", "0.1", "0.25")))
        .withTiers(any(Map.of(), Map.of("vip", new BigDecimal(any("0", "0.25")))))
        .withTags(any(List.of(), List.of("t")))
        .withUserLimit(any(4L, null))
        .withStartsAt(any(now.plusSeconds(9_000), null))
        .withEndsAt(any(now.plusSeconds(200_000), null, null))
        .withRelease(any(release, release, null));
  }

  @SafeVarargs
  private <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
