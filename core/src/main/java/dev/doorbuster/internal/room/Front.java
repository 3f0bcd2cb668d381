package dev.doorbuster.internal.room;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * The called visitors who have just come to this node and found no place. A free place is left for
 * the first of them, so among the called too the order counts, and not who asks most often.
 */
final class Front {
  private static final int VISITORS_MAX = 20_000;

  /** A visitor who is this late no longer holds up those behind. */
  private static final long LATE_MILLIS = 1500;

  /** About what an answer and the next request take to travel. */
  private static final long TRAVEL_MILLIS = 100;

  private record Visitor(long rank, long backAt) {}

  private final Map<String, Visitor> byTicket = new ConcurrentHashMap<>();
  private volatile long[] ranks = {};

  void add(String ticket, long rank, long backAt) {
    if (byTicket.size() < VISITORS_MAX) {
      byTicket.put(ticket, new Visitor(rank, backAt + TRAVEL_MILLIS));
    }
  }

  /** Returns how many were ahead of a rank at the last round. */
  int ahead(long rank) {
    int found = Arrays.binarySearch(ranks, rank);
    return found < 0 ? -found - 1 : found;
  }

  void round(long now, Predicate<String> admitted) {
    byTicket
        .entrySet()
        .removeIf(
            visitor ->
                now - visitor.getValue().backAt > LATE_MILLIS || admitted.test(visitor.getKey()));
    ranks = byTicket.values().stream().mapToLong(Visitor::rank).sorted().toArray();
  }

  /** Counts those who are not due back yet, and so are at no other node. */
  long ready(long now) {
    return byTicket.values().stream().filter(visitor -> now <= visitor.backAt).count();
  }
}
