package dev.doorbuster.internal.rules;

import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.model.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A purchase that is decided as an order. */
abstract class OrderCommand<R> implements Purchase<R> {
  final Order order;

  OrderCommand(Order order) {
    this.order = order;
  }

  @Override
  public String user() {
    return order.user();
  }

  @Override
  public List<Units> units() {
    return order.units();
  }

  @Override
  public void declare(Needs needs, Snapshot campaign) {
    order.declare(needs, campaign);
  }

  @Override
  public @Nullable Refusal refusalForNewcomer(Snapshot campaign, long now) {
    return order.refusalForNewcomer(campaign, now);
  }
}
