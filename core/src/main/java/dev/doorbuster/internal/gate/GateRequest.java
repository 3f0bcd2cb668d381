package dev.doorbuster.internal.gate;

import dev.doorbuster.internal.call.Call;
import dev.doorbuster.internal.rules.Command;
import org.jspecify.annotations.Nullable;

/** A purchase while it is at the gate. */
final class GateRequest {
  final Call call;
  final Command.Purchase purchase;
  final long arrivedNanos;

  /** Whether it has paid the rate limit, which a parked request does not do again. */
  boolean paid;

  /** The item that it wants units of, or null if it is to reserve none. */
  @Nullable ItemShare slot;

  /** Whether it must queue behind parked requests before it may ask for units. */
  boolean behindOthers;

  GateRequest(Call call, long arrivedNanos) {
    this.call = call;
    this.purchase = (Command.Purchase) call.command();
    this.arrivedNanos = arrivedNanos;
  }

  static int quantity(Command command) {
    return command instanceof Command.Buy buy ? buy.request().quantity() : 0;
  }
}
