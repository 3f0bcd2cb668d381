package dev.doorbuster.internal.rules;

import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import java.util.List;

/** Deletes the campaign, unless one of these subscriptions still needs it. */
public record DeleteCommand(List<String> subscriptions) implements Operation<Phase> {
  @Override
  public void declare(Needs needs, Snapshot campaign) {
    needs.cursors(subscriptions);
  }

  @Override
  public Phase decide(WorkingSet work) {
    return CampaignRules.delete(work);
  }
}
