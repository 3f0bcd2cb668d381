package dev.doorbuster.internal.rules;

import dev.doorbuster.Gift;
import dev.doorbuster.Note;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.model.Snapshot;

/** Gives a user extra chances. */
public record GiveCommand(String user, int count, String key, Note note)
    implements FollowUp<Saved<Gift>> {
  @Override
  public void declare(Needs needs, Snapshot campaign) {
    if (needs.user(user)) {
      needs.change(user, key);
    }
  }

  @Override
  public Saved<Gift> decide(WorkingSet work) {
    return DrawRules.give(work, this);
  }
}
