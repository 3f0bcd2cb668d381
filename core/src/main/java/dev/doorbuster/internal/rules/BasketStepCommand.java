package dev.doorbuster.internal.rules;

import dev.doorbuster.BasketResult;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.model.Snapshot;
import java.util.List;

/** Confirms, cancels or extends a basket. */
public record BasketStepCommand(String basket, Holds.Step step, boolean givesBack)
    implements FollowUp<BasketResult> {
  @Override
  public void declare(Needs needs, Snapshot campaign) {
    long seq = RowIds.seqOf(RowIds.BASKET, basket);
    if (givesBack) {
      needs.row(seq);
    } else {
      needs.hold(seq);
    }
  }

  @Override
  public BasketResult decide(WorkingSet work) {
    ClaimRow first = work.row(RowIds.seqOf(RowIds.BASKET, basket));
    if (first == null || first.claim() == null || !basket.equals(Holds.claim(first).basket())) {
      throw DoorbusterException.of(
          Code.NOT_FOUND,
          "campaign %s has no basket %s",
          Inputs.quote(work.id()),
          Inputs.quote(basket));
    }
    List<ClaimRow> lines = work.group(first);
    long seq = work.nextSeq();
    Refusal refusal = step.take(work, lines);
    return refusal != null
        ? refusal
        : new Records.BasketAcceptedRecord(Holds.basket(lines), work.nextSeq() == seq);
  }
}
