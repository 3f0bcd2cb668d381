package dev.doorbuster.internal.rules;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.CancelResult;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Snapshot;

/** Gives a claim's units back. */
public record CancelCommand(CancelRequest request) implements FollowUp<CancelResult> {
  @Override
  public void declare(Needs needs, Snapshot campaign) {
    needs.row(ClaimRecord.seqOf(request.claim()));
  }

  @Override
  public CancelResult decide(WorkingSet work) {
    return ClaimRules.cancel(work, request);
  }
}
