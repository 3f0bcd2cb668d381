package dev.doorbuster.internal.rules.campaign;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Kind;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.ItemsCheck;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.DueWork;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.room.RoomKeys;
import dev.doorbuster.internal.rules.stock.LimitScopes;
import dev.doorbuster.internal.rules.waitlist.Raffles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A campaign's life, from its creation to its end. */
public final class Lifecycle {
  private Lifecycle() {}

  /** Ends a campaign at its time. */
  static final class End implements DueWork {
    @Override
    public long dueAt(Snapshot campaign) {
      return campaign.endDueAt();
    }

    @Override
    public void step(Draft draft) {
      endIfDue(draft);
    }
  }

  /** Tells whether a campaign with these settings needs a seed. */
  public static boolean seeded(Settings settings) {
    return settings.kind() == Kind.DRAW || settings.raffle() != null;
  }

  /** Checks a new campaign, and returns its first change. */
  public static Diff create(
      long no,
      String id,
      Settings settings,
      @Nullable Seed seed,
      List<ItemSpec> items,
      Note note,
      long now,
      long ownClock) {
    ItemsCheck.check(settings, items);
    Timetable.expectStillToCome(null, settings, now);
    Tags tags = new Tags(List.of(), List.of());
    tags.addLimits(settings.limits());
    Draft draft = new Draft(Snapshot.unborn(no, id, settings, seed, now), now);
    draft.ownClock(ownClock);
    Raffles.open(draft);
    LimitScopes.renew(draft);
    RoomKeys.renew(draft);
    for (int i = 0; i < items.size(); i++) {
      ItemState item = ItemState.added(i + 1, items.get(i));
      tags.addItem(item.spec());
      Timetable.checkItem(settings, null, item, now);
      draft.set(item);
    }
    draft.journal().record(EventType.CAMPAIGN_CREATED, note, null);
    return Features.finish(draft);
  }

  /** Returns the command that pauses, resumes or ends a campaign. */
  public static Operation<Campaign> moveTo(Phase to, Note note) {
    requireNonNull(note);
    return draft -> {
      boolean halted = draft.before().gaps().halted();
      if (halted) {
        Losses.decide(draft, to);
      }
      // Resuming a campaign that has ended only lets its holds run again.
      if (!(halted && to == Phase.RUNNING && draft.phase() == Phase.ENDED)) {
        move(draft, to, note);
      }
      return draft.campaign();
    };
  }

  /** Returns the command that ends a campaign, unless that would abandon its raffle. */
  public static Operation<Campaign> end(Note note) {
    Operation<Campaign> abandon = moveTo(Phase.ENDED, note);
    return draft -> {
      if (draft.phase() != Phase.ENDED && draft.after().awaitsDraw()) {
        throw DoorbusterException.of(
            Code.IN_USE,
            "the raffle has closed and is not drawn: draw it first, or say to abandon it");
      }
      return abandon.decide(draft);
    };
  }

  private static void move(Draft draft, Phase to, Note note) {
    if (draft.phase() == to) {
      return;
    }
    draft.expectNotEnded();
    draft.set(to);
    if (to == Phase.ENDED) {
      Deletion.schedule(draft);
    }
    EventType type =
        switch (to) {
          case RUNNING -> EventType.CAMPAIGN_RESUMED;
          case PAUSED -> EventType.CAMPAIGN_PAUSED;
          case ENDED -> EventType.CAMPAIGN_ENDED;
          case ERASING, ERASED -> throw new IllegalArgumentException("a deletion has no event");
        };
    draft.journal().record(type, note, null);
  }

  public static void endIfDue(Draft draft) {
    if (draft.after().endDueAt() <= draft.agreedTime() && !draft.before().gaps().halted()) {
      move(draft, Phase.ENDED, Journal.BY_SYSTEM);
    }
  }
}
