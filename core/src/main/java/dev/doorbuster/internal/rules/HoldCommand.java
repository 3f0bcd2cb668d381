package dev.doorbuster.internal.rules;

import dev.doorbuster.ClaimResult;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.model.Snapshot;

/** Confirms or extends a claim, along with the rest of its basket. */
public record HoldCommand(String claim, Holds.Step step) implements FollowUp<ClaimResult> {
  public HoldCommand(ConfirmRequest request) {
    this(request.claim(), Holds.confirm(request));
  }

  @Override
  public void declare(Needs needs, Snapshot campaign) {
    needs.hold(RowIds.seqOf(RowIds.CLAIM, claim));
  }

  @Override
  public ClaimResult decide(WorkingSet work) {
    return Holds.onClaimAndBasket(work, claim, step);
  }
}
