package dev.doorbuster.internal.gate;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.rules.Purchase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A purchase while it is at the gate. */
final class GateRequest {
  final Call<?> call;
  final Purchase<?> purchase;
  final long arrivedNanos;

  /** Whether it has paid the rate limit, which a parked request does not do again. */
  boolean paid;

  /** For each of the purchase's units, the item's share; empty if it is to reserve nothing. */
  List<ItemShare> shares = List.of();

  /** The share behind whose parked requests it must queue before it may ask for units. */
  @Nullable ItemShare behind;

  GateRequest(Call<?> call, long arrivedNanos) {
    this.call = call;
    this.purchase = requireNonNull(call.command().purchase());
    this.arrivedNanos = arrivedNanos;
  }

  /** Returns how many entries of a script call it takes. */
  int lines() {
    return behind != null ? 1 : Math.max(1, shares.size());
  }

  int quantity(int line) {
    return purchase.units().get(line).quantity();
  }
}
