package dev.doorbuster.internal.rules;

import dev.doorbuster.Campaign;
import dev.doorbuster.Note;
import dev.doorbuster.Settings;

/** Replaces the settings of one revision. */
public record EditCommand(long revision, Settings settings, Note note)
    implements Operation<Campaign> {
  @Override
  public Campaign decide(WorkingSet work) {
    return CampaignRules.edit(work, this);
  }
}
