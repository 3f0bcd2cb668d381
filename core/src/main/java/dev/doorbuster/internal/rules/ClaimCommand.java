package dev.doorbuster.internal.rules;

import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import java.util.List;

/** Asks for units of one item. */
public final class ClaimCommand extends OrderCommand<ClaimResult> {

  public ClaimCommand(ClaimRequest request) {
    super(
        new Order(
            request.user(),
            request.key(),
            List.of(new Units(request.item(), request.quantity())),
            request.reference(),
            request.identities(),
            request.role(),
            false));
  }

  @Override
  public ClaimResult refused(Refusal refusal) {
    return refusal;
  }

  @Override
  public ClaimResult decide(WorkingSet work) {
    Order.Decided decided = order.decide(work);
    return decided.refusal() != null
        ? decided.refusal()
        : new Records.GrantedRecord(decided.claims().get(0), decided.repeated());
  }
}
