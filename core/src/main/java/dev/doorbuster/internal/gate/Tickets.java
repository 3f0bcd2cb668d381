package dev.doorbuster.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Purchase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The units that Redis has admitted to this node, by item, and which of them it must hear of again.
 */
final class Tickets {
  private static final int SETTLEMENTS_MAX = 512;

  private final String prefix;
  private final Runnable onUnsettled;
  private final Map<Integer, ItemShare> shares = new HashMap<>();
  private final Queue<ItemShare> unsettled = new ConcurrentLinkedQueue<>();

  Tickets(String prefix, Runnable onUnsettled) {
    this.prefix = prefix;
    this.onUnsettled = onUnsettled;
  }

  /** Returns the share of each item wanted, or none if an item is unknown. */
  List<ItemShare> sharesOf(Purchase<?> purchase, Snapshot campaign) {
    List<Purchase.Units> wanted = purchase.units();
    List<ItemShare> found = new ArrayList<>(wanted.size());
    for (Purchase.Units units : wanted) {
      ItemState item = campaign.items().find(units.item());
      if (item == null) {
        return List.of();
      }
      found.add(
          shares.computeIfAbsent(
              item.no(), no -> new ItemShare(no, (prefix + "item:" + no).getBytes(UTF_8))));
    }
    return found;
  }

  /** Counts a request's units until it is answered. */
  void admit(GateRequest request) {
    for (int line = 0; line < request.shares.size(); line++) {
      request.shares.get(line).ticket.addAndGet(request.quantity(line));
    }
    request.call.reserve(() -> release(request));
  }

  private void release(GateRequest request) {
    for (int line = 0; line < request.shares.size(); line++) {
      ItemShare share = request.shares.get(line);
      share.ticket.addAndGet(-request.quantity(line));
      if (!share.unsettled.get() && share.unsettled.compareAndSet(false, true)) {
        unsettled.add(share);
        onUnsettled.run();
      }
    }
  }

  boolean settled() {
    return unsettled.isEmpty();
  }

  /** Returns some of the shares whose tickets have shrunk. */
  List<ItemShare> takeUnsettled() {
    List<ItemShare> taken = new ArrayList<>();
    while (taken.size() < SETTLEMENTS_MAX && !unsettled.isEmpty()) {
      ItemShare share = unsettled.remove();
      share.unsettled.set(false);
      taken.add(share);
    }
    return taken;
  }
}
