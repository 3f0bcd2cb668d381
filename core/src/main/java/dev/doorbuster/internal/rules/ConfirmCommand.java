package dev.doorbuster.internal.rules;

import dev.doorbuster.ClaimResult;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Snapshot;

/** Turns a hold into a sale. */
public record ConfirmCommand(ConfirmRequest request) implements FollowUp<ClaimResult> {
  @Override
  public void declare(Needs needs, Snapshot campaign) {
    needs.row(ClaimRecord.seqOf(request.claim()));
  }

  @Override
  public ClaimResult decide(WorkingSet work) {
    return ClaimRules.confirm(work, request);
  }
}
