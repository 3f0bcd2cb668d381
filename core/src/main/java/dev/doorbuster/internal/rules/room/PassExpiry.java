package dev.doorbuster.internal.rules.room;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.DueWork;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import java.util.List;

/** Closes the passes that ran out unused, which frees their places. */
public final class PassExpiry implements DueWork {
  /** The next of the open passes that are due. */
  public record Search() implements Lookup<Found> {}

  /** Their sequence numbers, and when the first of the others runs out. */
  public record Found(List<Long> seqs, long nextExpiry) {}

  @Override
  public long dueAt(Snapshot campaign) {
    return campaign.phase().deleted()
        ? Snapshot.NEVER
        : campaign.states().get(Passes.NONE).nextExpiry();
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.add(new Search());
  }

  @Override
  public void step(Draft draft) {
    Found found = requireNonNull(draft.get(new Search()));
    // Put back, so that their rows are closed.
    draft.put(new Search(), found);
    draft.set(draft.state(Passes.NONE).afterExpiry(found.seqs.size(), found.nextExpiry));
  }
}
