package dev.doorbuster.internal.recovery;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.doorbuster.internal.async.Ticker;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.store.WriteSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** This node's trails and recent write sets, bounded in bytes and in age. */
public final class Memory {
  static final long AGE_NANOS_MAX = MINUTES.toNanos(5);

  /** Above this many, a trail with no sets goes as soon as it has been checked. */
  private static final int TRAILS_MAX = 10_000;

  private final Ticker ticker;
  private final LongSupplier bytesMax;
  private final Map<String, Trail> trails = new ConcurrentHashMap<>();
  private final Set<Trail> suspects = ConcurrentHashMap.newKeySet();
  private final Set<KeptSet> inFlight = new HashSet<>();
  private final Set<KeptSet> byAge = new LinkedHashSet<>();
  private long bytes;

  Memory(Ticker ticker, LongSupplier bytesMax) {
    this.ticker = ticker;
    this.bytesMax = bytesMax;
  }

  @Nullable Trail find(String id) {
    return trails.get(id);
  }

  /** Returns the trail under a campaign's id, which may be that of an earlier one of that id. */
  Trail trail(Snapshot campaign) {
    long nanos = ticker.nanos();
    return trails.compute(
        campaign.id(),
        (id, known) -> {
          Trail trail =
              known != null ? known : new Trail(id, campaign.no(), campaign.lineage().birth());
          trail.usedNanos = nanos;
          return trail;
        });
  }

  List<Trail> trails() {
    return List.copyOf(trails.values());
  }

  Set<Trail> suspects() {
    return suspects;
  }

  boolean suspects(String id) {
    Trail trail = suspects.isEmpty() ? null : trails.get(id);
    return trail != null && suspects.contains(trail);
  }

  /** Keeps a set whose commit is about to be sent. {@link #settle} or {@link #drop} must follow. */
  public KeptSet sending(WriteSet set, WorkingSet work) {
    Trail trail = trail(work.before());
    if (trail.birth != set.from().birth()) {
      throw new Barred();
    }
    KeptSet kept = new KeptSet(trail, set, work, ticker.nanos());
    synchronized (this) {
      inFlight.add(kept);
      trail.sets.addLast(kept);
    }
    return kept;
  }

  /** Notes a commit. This comes before any caller hears of it. */
  public void committed(KeptSet kept) {
    kept.fate = KeptSet.Fate.COMMITTED;
    kept.trail.advance(List.of(kept.from), kept.to);
  }

  /** Ends a set's flight: unless it was committed, it is in doubt. It may be called again. */
  public void settle(KeptSet kept) {
    long max = bytesMax.getAsLong();
    if (max == 0) {
      drop(kept);
      return;
    }
    int size = kept.bytes();
    synchronized (this) {
      if (inFlight.remove(kept)) {
        kept.fate = kept.fate == KeptSet.Fate.SENT ? KeptSet.Fate.IN_DOUBT : kept.fate;
        byAge.add(kept);
        bytes += size;
      }
      trim(max);
    }
  }

  private void trim(long max) {
    while (bytes > max) {
      drop(byAge.iterator().next());
    }
  }

  /** Forgets a set. */
  public synchronized void drop(KeptSet kept) {
    inFlight.remove(kept);
    kept.trail.sets.remove(kept);
    bytes -= byAge.remove(kept) ? kept.bytes() : 0;
  }

  synchronized void drop(Trail trail, Collection<KeptSet> sets) {
    trail.sets.removeAll(new HashSet<>(sets));
    for (KeptSet kept : sets) {
      bytes -= byAge.remove(kept) ? kept.bytes() : 0;
    }
  }

  synchronized void drop(Trail trail) {
    drop(trail, sets(trail));
    trails.remove(trail.id, trail);
    suspects.remove(trail);
  }

  synchronized List<KeptSet> sets(Trail trail) {
    return List.copyOf(trail.sets);
  }

  synchronized boolean inFlight(Trail trail) {
    return inFlight.stream().anyMatch(kept -> kept.trail == trail);
  }

  synchronized boolean inFlightSince(long nanos) {
    return inFlight.stream().anyMatch(kept -> kept.sentNanos - nanos <= 0);
  }

  /**
   * Forgets what is old. Call it only when the ledger was just found whole: no outage ages a set.
   */
  synchronized void age() {
    trim(bytesMax.getAsLong());
    long nanos = ticker.nanos();
    for (Iterator<KeptSet> oldest = byAge.iterator(); oldest.hasNext(); ) {
      KeptSet kept = oldest.next();
      if (nanos - kept.sentNanos < AGE_NANOS_MAX) {
        break;
      }
      oldest.remove();
      kept.trail.sets.remove(kept);
      bytes -= kept.bytes();
    }
    long idleMax = trails.size() > TRAILS_MAX ? Recovery.BEAT_NANOS : AGE_NANOS_MAX;
    for (String id : trails.keySet()) {
      trails.computeIfPresent(
          id,
          (same, trail) ->
              trail.sets.isEmpty() && nanos - trail.usedNanos > idleMax && !suspects.contains(trail)
                  ? null
                  : trail);
    }
  }

  synchronized long bytes() {
    return bytes;
  }
}
