package dev.doorbuster.internal.gate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** The requests that wait for ticketed units, in order for each item. The items take turns. */
final class ParkedRequests {
  private static final int RETRIES_PER_ITEM_MIN = 8;

  private final Deque<ItemShare> waiting = new ArrayDeque<>();

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  void parkLast(GateRequest request, ItemShare share) {
    request.paid = true;
    request.behind = null;
    share.parked.addLast(request);
    list(share);
  }

  /** Puts back a request that was asked about again, and still has to wait. */
  void parkFirst(GateRequest request, ItemShare share) {
    share.parked.addFirst(request);
    list(share);
  }

  /** Takes requests out, until those that pass the test fill so many entries of a script call. */
  List<GateRequest> take(int linesMax, Predicate<GateRequest> asksAgain) {
    List<GateRequest> taken = new ArrayList<>();
    int turnMax = Math.max(RETRIES_PER_ITEM_MIN, linesMax / Math.max(1, waiting.size()));
    int lines = 0;
    for (int turns = waiting.size(); turns > 0 && lines < linesMax; turns--) {
      ItemShare share = waiting.removeFirst();
      for (int until = lines + turnMax; lines < until && !share.parked.isEmpty(); ) {
        GateRequest request = share.parked.removeFirst();
        if (asksAgain.test(request)) {
          taken.add(request);
          lines += request.lines();
        }
      }
      share.listed = false;
      list(share);
    }
    return taken;
  }

  private void list(ItemShare share) {
    if (!share.listed && !share.parked.isEmpty()) {
      share.listed = true;
      waiting.addLast(share);
    }
  }
}
