package dev.doorbuster.internal.rules;

import dev.doorbuster.Adjustment;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Saved;
import dev.doorbuster.internal.model.Snapshot;

/** Changes an item's stock. */
public record AdjustCommand(AdjustmentRequest request) implements Operation<Saved<Adjustment>> {
  @Override
  public void declare(Needs needs, Snapshot campaign) {
    needs.change("", request.key());
  }

  @Override
  public Saved<Adjustment> decide(WorkingSet work) {
    return ItemRules.adjust(work, request);
  }
}
