package dev.doorbuster.internal.recovery;

import dev.doorbuster.internal.model.Lineage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** What this node knows of one campaign's history. It outlives the campaign's view. */
final class Trail {
  final String id;
  final long no;
  final long birth;

  /** The sets that this node sent, oldest first. They are guarded by the {@link Memory}. */
  final Deque<KeptSet> sets = new ArrayDeque<>();

  /**
   * The ledger is whole if it holds all these. Usually there is one; threads that look at the same
   * time each add theirs, since none can tell that the other's came from the same history.
   */
  private List<Lineage> places = List.of();

  volatile long usedNanos;

  /** Whether all that this node has is in the ledger, while the campaign is being repaired. */
  volatile boolean handedIn;

  Trail(String id, long no, long birth) {
    this.id = id;
    this.no = no;
    this.birth = birth;
  }

  synchronized List<Lineage> places() {
    return places;
  }

  /** Replaces places with one that is known to come after them. */
  synchronized void advance(List<Lineage> earlier, Lineage later) {
    List<Lineage> next = new ArrayList<>(places.size() + 1);
    for (Lineage place : places) {
      if (!earlier.contains(place) && !place.samePlace(later)) {
        next.add(place);
      }
    }
    next.add(later);
    places = next;
  }
}
