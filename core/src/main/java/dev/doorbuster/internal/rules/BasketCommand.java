package dev.doorbuster.internal.rules;

import dev.doorbuster.BasketRequest;
import dev.doorbuster.BasketResult;
import dev.doorbuster.internal.model.BasketRecord;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Refusal;
import java.util.List;

/** Asks for several items, all or none. */
public final class BasketCommand extends OrderCommand<BasketResult> {

  public BasketCommand(BasketRequest request) {
    super(
        new Order(
            request.user(),
            request.key(),
            request.lines().stream()
                .map(line -> new Units(line.item(), (int) line.quantity()))
                .toList(),
            request.reference(),
            request.identities(),
            request.role(),
            true));
  }

  @Override
  public BasketResult refused(Refusal refusal) {
    return refusal;
  }

  @Override
  public BasketResult decide(WorkingSet work) {
    Order.Decided decided = order.decide(work);
    return decided.refusal() != null
        ? decided.refusal()
        : new Records.BasketAcceptedRecord(
            new BasketRecord(List.copyOf(decided.claims())), decided.repeated());
  }
}
