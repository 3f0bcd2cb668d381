package dev.doorbuster.internal.rules.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EditRequest;
import dev.doorbuster.Inputs;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.ItemsCheck;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.draw.OddsRules;
import dev.doorbuster.internal.rules.room.RoomKeys;
import dev.doorbuster.internal.rules.stock.LimitScopes;
import dev.doorbuster.internal.rules.waitlist.Waitlist;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;

/** Replaces the settings of one revision. */
public record EditCommand(long revision, Settings settings, boolean shiftItems, Note note)
    implements Operation<Campaign> {
  public EditCommand(long revision, Settings settings, Note note) {
    this(revision, settings, false, note);
  }

  public static EditCommand of(Snapshot campaign, EditRequest request) {
    Settings changed = requireNonNull(request.change().apply(campaign.settings()));
    return new EditCommand(campaign.revision(), changed, request.shiftItems(), request.note());
  }

  @Override
  public Campaign decide(Draft draft) {
    draft.expectNotEnded();
    if (revision != draft.revision()) {
      throw DoorbusterException.of(
          Code.STALE,
          "the edit is for revision %s, and the campaign is at %s",
          revision,
          draft.revision());
    }
    Settings from = draft.settings();
    if (settings.kind() != from.kind()) {
      throw DoorbusterException.invalid("kind", "never changes");
    }
    if (settings.test() != from.test()) {
      throw DoorbusterException.invalid("test", "never changes");
    }
    checkLimits(from);
    Waitlist.checkEdit(draft, settings);
    OddsRules.BlankDraws blankDraws = OddsRules.checkEdit(draft, from, settings);
    List<ItemState> before = draft.items().present().toList();
    List<ItemState> after = shiftItems ? shifted(before, from) : before;
    List<ItemSpec> specs = after.stream().map(ItemState::spec).toList();
    ItemsCheck.check(settings, specs);
    Tags.checkEdit(from, settings, specs);
    Timetable.expectStillToCome(from, settings, draft.now());
    Timetable.checkEdit(from, before, settings, after, draft.now());
    if (!settings.equals(from)) {
      draft.revise(settings);
      draft.set(blankDraws);
      LimitScopes.renew(draft);
      RoomKeys.renew(draft);
      after.forEach(item -> EditItemCommand.replace(draft, item, note));
      draft.journal().record(EventType.CAMPAIGN_EDITED, note, from);
    }
    return draft.campaign();
  }

  private List<ItemState> shifted(List<ItemState> items, Settings from) {
    Instant was = from.startsAt();
    Instant is = settings.startsAt();
    if ((was == null) != (is == null)) {
      throw DoorbusterException.invalid(
          "shiftItems", "needs a start both before the edit and after it, to tell how far");
    }
    ZonedDateTime oldStart = requireNonNullElse(was, Instant.EPOCH).atZone(from.timeZone());
    // With no start, the items keep their hours in a new zone.
    ZonedDateTime newStart =
        is == null
            ? oldStart.withZoneSameLocal(settings.timeZone())
            : is.atZone(settings.timeZone());
    if (is == null ? oldStart.equals(newStart) : is.equals(was)) {
      return items;
    }
    return items.stream()
        .map(item -> item.with(item.spec().withTimesMoved(oldStart, newStart)))
        .toList();
  }

  private void checkLimits(Settings from) {
    for (Limit old : from.limits()) {
      for (Limit limit : settings.limits()) {
        if (limit.id().equals(old.id()) && !limit.equals(old.withMax(limit.max()))) {
          throw DoorbusterException.invalid(
              "limits",
              "can change only the max of %s: give it a new id, and it counts from then on",
              Inputs.quote(limit.id()));
        }
      }
    }
  }
}
