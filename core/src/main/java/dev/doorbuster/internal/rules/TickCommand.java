package dev.doorbuster.internal.rules;

import dev.doorbuster.Campaign;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks only that what is due be written, and answers with the campaign.
 *
 * @param subscriptions the ledger's, if known: only then can a campaign that is due be deleted
 */
public record TickCommand(@Nullable List<String> subscriptions) implements FollowUp<Campaign> {
  @Override
  public Campaign decide(WorkingSet work) {
    return work.campaign();
  }
}
