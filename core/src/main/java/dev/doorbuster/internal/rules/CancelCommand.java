package dev.doorbuster.internal.rules;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.CancelResult;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.model.Snapshot;
import java.util.List;

/** Gives one claim's units back. The rest of its basket stays. */
public record CancelCommand(CancelRequest request) implements FollowUp<CancelResult> {
  @Override
  public void declare(Needs needs, Snapshot campaign) {
    needs.row(RowIds.seqOf(RowIds.CLAIM, request.claim()));
  }

  @Override
  public CancelResult decide(WorkingSet work) {
    ClaimRow row = Holds.find(work, request.claim());
    long seq = work.nextSeq();
    Refusal refusal = Holds.cancel(request).take(work, List.of(row));
    return refusal != null
        ? refusal
        : new Records.CancelledRecord(Holds.claim(row), work.nextSeq() == seq);
  }
}
