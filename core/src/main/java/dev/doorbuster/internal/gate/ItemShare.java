package dev.doorbuster.internal.gate;

import dev.doorbuster.internal.call.Call;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** This node's share of one item: its ticket, and the requests parked for it. */
final class ItemShare implements Call.Listener {
  final int itemNo;
  final byte[] key;

  /** The units admitted and not yet decided. */
  final AtomicLong ticket = new AtomicLong();

  /** Whether the ticket has shrunk since Redis last heard of it. */
  final AtomicBoolean unsettled = new AtomicBoolean();

  // These belong to whoever is running the gate.
  final Deque<GateRequest> parked = new ArrayDeque<>();
  boolean listed;
  long lastCall;
  int place;

  private final Consumer<ItemShare> onUnsettled;

  ItemShare(int itemNo, byte[] key, Consumer<ItemShare> onUnsettled) {
    this.itemNo = itemNo;
    this.key = key;
    this.onUnsettled = onUnsettled;
  }

  @Override
  public void answered(Call call, Object answer) {
    ticket.addAndGet(-GateRequest.quantity(call.command()));
    if (!unsettled.get() && unsettled.compareAndSet(false, true)) {
      onUnsettled.accept(this);
    }
  }
}
