package dev.doorbuster.internal.rules;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A campaign's life, from its creation to its deletion. */
public final class CampaignRules {
  private CampaignRules() {}

  /** Checks a new campaign, and returns the book of its first change. */
  public static WorkingSet create(
      long no,
      String id,
      Settings settings,
      @Nullable Seed seed,
      Extras extras,
      List<ItemSpec> items,
      Note note,
      long now) {
    check(settings, items);
    WorkingSet work =
        new WorkingSet(
            new Snapshot(
                no,
                id,
                settings,
                seed,
                now,
                Phase.RUNNING,
                1,
                0,
                0,
                0,
                Snapshot.NEVER,
                extras,
                Items.NONE),
            now);
    for (int i = 0; i < items.size(); i++) {
      work.set(new ItemState(i + 1, items.get(i), 0, 0, 0));
    }
    work.record(EventType.CAMPAIGN_CREATED, note);
    endIfDue(work);
    return work;
  }

  /** Checks that settings and a whole list of items fit together. */
  public static void check(Settings settings, List<ItemSpec> items) {
    if (items.size() > Inputs.ITEMS_MAX) {
      throw DoorbusterException.invalid(
          "items", "would number " + items.size() + "; the most is " + Inputs.ITEMS_MAX);
    }
    Set<String> ids = distinctIds(items);
    long odds = 0;
    for (ItemSpec item : items) {
      if (settings.kind() == Kind.SALE && item.probability() != null) {
        throw DoorbusterException.invalid(
            "probability",
            "of item " + Inputs.quote(item.id()) + " is for a draw, and this is a sale");
      }
      odds += ItemState.odds(item);
    }
    if (odds > Seed.ROLLS) {
      String sum = BigDecimal.valueOf(odds, 9).stripTrailingZeros().toPlainString();
      throw DoorbusterException.invalid(
          "probability", "of all prizes sums to " + sum + "; the most is 1");
    }
    String fallback = settings.fallback();
    if (fallback != null && !ids.contains(fallback)) {
      throw DoorbusterException.invalid(
          "fallback", Inputs.quote(fallback) + " is not one of the items");
    }
  }

  static Set<String> distinctIds(List<ItemSpec> items) {
    Set<String> ids = new HashSet<>();
    for (ItemSpec item : items) {
      if (!ids.add(item.id())) {
        throw DoorbusterException.invalid(
            "items", "have the id " + Inputs.quote(item.id()) + " twice");
      }
    }
    return ids;
  }

  static Campaign edit(WorkingSet work, EditCommand edit) {
    expectNotEnded(work);
    if (edit.revision() != work.revision()) {
      throw new DoorbusterException(
          Code.STALE,
          "the edit is for revision "
              + edit.revision()
              + ", and the campaign is at "
              + work.revision());
    }
    Settings from = work.settings();
    Settings to = edit.settings();
    if (to.kind() != from.kind()) {
      throw DoorbusterException.invalid("kind", "never changes");
    }
    if (!to.timeZone().equals(from.timeZone()) || !Objects.equals(to.fallback(), from.fallback())) {
      expectNoDraws(work);
    }
    check(to, ItemRules.specs(work));
    if (!to.equals(from)) {
      work.revise(to);
      work.record(EventType.CAMPAIGN_EDITED, edit.note());
      endIfDue(work);
    }
    return work.campaign();
  }

  static Campaign move(WorkingSet work, Phase to, Note note) {
    if (work.phase() != to) {
      expectNotEnded(work);
      work.set(to);
      work.record(
          switch (to) {
            case RUNNING -> EventType.CAMPAIGN_RESUMED;
            case PAUSED -> EventType.CAMPAIGN_PAUSED;
            case ENDED -> EventType.CAMPAIGN_ENDED;
            case ERASING, ERASED -> throw new IllegalArgumentException("a deletion has no event");
          },
          note);
    }
    return work.campaign();
  }

  public static void endIfDue(WorkingSet work) {
    Instant endsAt = work.settings().endsAt();
    if (endsAt != null
        && endsAt.toEpochMilli() <= work.now()
        && work.state() != CampaignState.ENDED) {
      work.set(Phase.ENDED);
      work.record(EventType.CAMPAIGN_ENDED, WorkingSet.BY_SYSTEM);
    }
  }

  static Phase delete(WorkingSet work, List<String> subscriptions) {
    if (work.phase() != Phase.ENDED) {
      throw new DoorbusterException(Code.NOT_ENDED, "only an ended campaign can be deleted");
    }
    long held = work.after().items().sum(Item::held);
    if (held > 0) {
      throw new DoorbusterException(
          Code.IN_USE, "the campaign has open holds, for " + held + " units");
    }
    String lagging = subscriptions.stream().filter(work::lags).findFirst().orElse(null);
    if (lagging != null) {
      throw new DoorbusterException(
          Code.IN_USE,
          "the campaign has events not yet delivered to the subscription " + Inputs.quote(lagging));
    }
    work.set(Phase.ERASING);
    work.skipSeq();
    return Phase.ERASING;
  }

  static void expectNotEnded(WorkingSet work) {
    if (work.phase() == Phase.ENDED) {
      throw new DoorbusterException(Code.ENDED, Refusal.ENDED.detail());
    }
  }

  static void expectNoDraws(WorkingSet work) {
    if (work.draws() > 0) {
      throw new DoorbusterException(
          Code.ODDS_FIXED,
          "odds, prizes, the fallback and the time zone are fixed from the first draw on");
    }
  }
}
