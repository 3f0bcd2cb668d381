package dev.doorbuster.internal.rules;

import dev.doorbuster.Campaign;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks only that what is due be written, and answers with the campaign.
 *
 * @param subscriptions the ledger's, if known: only then can a campaign that is due be deleted
 */
public record TickCommand(@Nullable List<String> subscriptions) implements FollowUp<Campaign> {
  @Override
  public void declare(Needs needs, Snapshot campaign) {
    if (subscriptions != null && campaign.phase() == Phase.ENDED) {
      needs.cursors(subscriptions);
    }
  }

  @Override
  public Campaign decide(WorkingSet work) {
    return work.campaign();
  }
}
