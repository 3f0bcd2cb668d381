package dev.doorbuster.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.Purchase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The units that this node has admitted, by item, and which of them Redis must hear of again. */
final class Tickets {
  private static final int SETTLEMENTS_MAX = 512;

  /** This many nodes could each admit their part of the stock unreserved, and it would suffice. */
  private static final int PLENTY = 1000;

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

  /** Tells whether each item's stock is so far above its ticket that Redis need not hear of it. */
  static boolean plenty(GateRequest request, TimedSnapshot seen, long nanos) {
    for (int line = 0; line < request.shares.size(); line++) {
      ItemShare share = request.shares.get(line);
      long onSale = seen.snapshot().onSale(share.itemNo, seen.now(nanos));
      if (share.ticket.get() + request.quantity(line) > onSale / PLENTY) {
        return false;
      }
    }
    return true;
  }

  /** Counts a request's units until it is answered. It then has nothing left to reserve. */
  void admit(GateRequest request) {
    List<ItemShare> wanted = request.shares;
    if (wanted.isEmpty()) {
      return;
    }
    request.shares = List.of();
    for (int line = 0; line < wanted.size(); line++) {
      wanted.get(line).ticket.addAndGet(request.quantity(line));
    }
    request.call.reserve(() -> release(request, wanted));
  }

  private void release(GateRequest request, List<ItemShare> wanted) {
    for (int line = 0; line < wanted.size(); line++) {
      ItemShare share = wanted.get(line);
      share.ticket.addAndGet(-request.quantity(line));
      if (share.inRedis && !share.unsettled.get() && share.unsettled.compareAndSet(false, true)) {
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
