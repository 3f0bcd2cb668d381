package dev.doorbuster.internal.rules;

import dev.doorbuster.Campaign;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.Phase;

/** Pauses, resumes or ends the campaign. */
public record PhaseCommand(Phase to, Note note) implements Operation<Campaign> {
  @Override
  public Campaign decide(WorkingSet work) {
    return CampaignRules.move(work, to, note);
  }
}
