package dev.doorbuster.internal.rules.campaign;

import dev.doorbuster.Campaign;
import dev.doorbuster.internal.model.Recipient;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.FollowUp;
import dev.doorbuster.internal.rules.Needs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks only that what is due be written, and answers with the campaign.
 *
 * @param subscriptions the ledger's, if known: only then can a campaign that is due be deleted.
 *     They may be on another shard, so no transaction can read them itself.
 */
public record TickCommand(@Nullable List<Recipient> subscriptions) implements FollowUp<Campaign> {
  @Override
  public void declare(Needs needs, Draft draft) {
    Deletion deletion = dueDeletion(draft);
    if (deletion != null) {
      deletion.declare(needs, draft);
    }
  }

  @Override
  public Campaign decide(Draft draft) {
    Deletion deletion = dueDeletion(draft);
    if (deletion != null) {
      deletion.attempt(draft);
    }
    return draft.campaign();
  }

  private @Nullable Deletion dueDeletion(Draft draft) {
    return subscriptions != null && Deletion.dueAt(draft.before()) <= draft.agreedTime()
        ? new Deletion(subscriptions)
        : null;
  }
}
