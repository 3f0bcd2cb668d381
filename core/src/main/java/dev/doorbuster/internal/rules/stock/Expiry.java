package dev.doorbuster.internal.rules.stock;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.HoldGrace;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.DueWork;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Lookup;
import dev.doorbuster.internal.rules.Needs;
import java.util.List;

/** Gives back the units of holds that have run out. */
public final class Expiry implements DueWork {
  /** Claims, from one sequence number to another, whose holds were to run out at one time. */
  public record Range(long expiresAt, long seq, long lastSeq) {}

  /** The next of the holds that are due. Their rows are read with it. */
  public record Search() implements Lookup<Found> {}

  /**
   * What a search found beside the rows.
   *
   * @param emptied the ranges in which no other hold is left
   * @param nextExpiry when the first hold that was not read runs out
   */
  public record Found(List<Range> emptied, long nextExpiry) {}

  /** Counts the holds that a transaction has let expire. */
  public static long expired(Diff diff) {
    return diff.before().expiryDueAt() > diff.now()
        ? 0
        : diff.events().stream()
            .filter(event -> event.change().type() == EventType.CLAIM_EXPIRED)
            .count();
  }

  @Override
  public long dueAt(Snapshot campaign) {
    return campaign.expiryDueAt();
  }

  @Override
  public void declare(Needs needs, Draft draft) {
    needs.add(new Search());
  }

  /** The due holds that a command asked for expire too, however many are ahead of them. */
  @Override
  public void step(Draft draft) {
    if (draft.now() < draft.state(HoldGrace.NONE).until()) {
      return;
    }
    Found found = requireNonNull(draft.get(new Search()));
    // Put back, so that the emptied ranges are deleted.
    draft.put(new Search(), found);
    draft.setNextExpiry(found.nextExpiry);
    for (LedgerRow row : draft.rows().read()) {
      if (row instanceof ClaimRow held && held.claim().due(draft.now())) {
        Change.Moved expired =
            new Change.Moved(EventType.CLAIM_EXPIRED, held.claim().asOf(draft.now()));
        Grants.move(draft, held, held.charges(), expired, Journal.BY_SYSTEM);
      }
    }
  }
}
