package dev.doorbuster.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Draw;
import dev.doorbuster.DrawBatchResult;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Spends several chances, all or none. */
public record DrawBatchCommand(DrawRequest request, int cost)
    implements DrawRules.Drawing<DrawBatchResult> {
  private static final int DRAWS_MAX = 10;

  public static DrawBatchCommand of(DrawRequest request, long count) {
    return new DrawBatchCommand(
        requireNonNull(request), (int) Inputs.range("count", count, 1, DRAWS_MAX));
  }

  @Override
  public DrawBatchResult refused(Refusal refusal) {
    return refusal;
  }

  @Override
  public DrawBatchResult decide(WorkingSet work) {
    long seq = work.nextSeq();
    List<Draw> draws = new ArrayList<>(cost);
    Refusal refusal = DrawRules.draw(work, request, cost, draws);
    return refusal != null
        ? refusal
        : new Records.DrawnBatchRecord(List.copyOf(draws), work.nextSeq() == seq);
  }
}
