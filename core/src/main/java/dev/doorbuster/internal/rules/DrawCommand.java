package dev.doorbuster.internal.rules;

import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.DrawResult;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Spends a chance. */
public record DrawCommand(DrawRequest request) implements DrawRules.Drawing<DrawResult> {
  @Override
  public DrawResult refused(Refusal refusal) {
    return refusal;
  }

  @Override
  public DrawResult decide(WorkingSet work) {
    long seq = work.nextSeq();
    List<Draw> draws = new ArrayList<>(1);
    Refusal refusal = DrawRules.draw(work, request, 0, draws);
    return refusal != null ? refusal : new Records.DrawnRecord(draws.get(0), work.nextSeq() == seq);
  }
}
