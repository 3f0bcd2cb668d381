package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Limit;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.ItemsCheck;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.Operation;
import dev.doorbuster.internal.rules.draw.OddsRules;
import dev.doorbuster.internal.rules.stock.LimitScopes;
import dev.doorbuster.internal.rules.waitlist.Waitlist;

/** Replaces the settings of one revision. */
public record EditCommand(long revision, Settings settings, Note note)
    implements Operation<Campaign> {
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
    ItemsCheck.check(settings, draft.items().specs());
    if (!settings.equals(from)) {
      draft.revise(settings);
      draft.set(blankDraws);
      LimitScopes.renew(draft);
      draft.journal().record(EventType.CAMPAIGN_EDITED, note, from);
      Lifecycle.endIfDue(draft);
    }
    return draft.campaign();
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
