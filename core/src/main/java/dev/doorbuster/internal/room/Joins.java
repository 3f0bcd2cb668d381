package dev.doorbuster.internal.room;

import dev.doorbuster.internal.rules.room.Histogram;
import dev.doorbuster.internal.rules.room.Ticket;

/** The joins that a node has not yet reported. */
final class Joins {
  private volatile Histogram counted = Histogram.EMPTY;

  // The joins since the last round. They are added together, which costs far less than one by one.
  private long early;
  private volatile long late;
  private volatile long lowest;
  private long highest;

  synchronized void add(long rank) {
    if (rank < Ticket.EARLY_RANKS) {
      early++;
      return;
    }
    lowest = late == 0 ? rank : Math.min(lowest, rank);
    highest = late == 0 ? rank : Math.max(highest, rank);
    late = late + 1;
  }

  /** Returns about how many of them are ahead of a rank. */
  long ahead(long rank) {
    return counted.ahead(rank) + (rank > lowest ? late : 0);
  }

  synchronized void round() {
    counted =
        counted
            .plus(Histogram.of(0, Ticket.EARLY_RANKS, early))
            .plus(Histogram.of(lowest, highest + 1, late));
    early = 0;
    late = 0;
  }

  synchronized Histogram take() {
    Histogram taken = counted;
    counted = Histogram.EMPTY;
    return taken;
  }

  synchronized void putBack(Histogram taken) {
    counted = counted.plus(taken);
  }

  boolean isEmpty() {
    return counted.total() == 0;
  }
}
