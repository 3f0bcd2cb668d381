package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Refused;
import dev.doorbuster.Traffic;
import dev.doorbuster.internal.call.Stage;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Refusal;
import dev.doorbuster.internal.store.RefusalTable;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Counts one campaign's answers on this node. The histogram is its own, since Micrometer's cannot
 * be subtracted, and HdrHistogram's would take tens of kilobytes for each of thousands of
 * campaigns.
 */
final class TrafficCounts {
  /** Four buckets for each doubling of microseconds, up to a minute. */
  private static final int BUCKETS = 104;

  private final AtomicReferenceArray<@Nullable LongAdder> cells =
      new AtomicReferenceArray<>(Outcomes.CELLS);
  private final AtomicLongArray latencies = new AtomicLongArray(BUCKETS);
  private final Map<String, Unmet> unmet = new ConcurrentHashMap<>();

  /** The counts that {@link #takeRefusals} last saw. */
  private long[] taken = new long[Outcomes.CELLS];

  /** The second, by the ledger's clock, that new refusals are put down to; 0 before the first. */
  private volatile long second;

  /** The requests for an item that were told that it is sold out. */
  private static final class Unmet {
    /** These are in no cell, so that a crowd's refusal still costs only one increment. */
    final LongAdder byView = new LongAdder();

    final LongAdder others = new LongAdder();
    long taken;
  }

  void count(int cell, Object answer) {
    if (answer instanceof Refusal refusal) {
      if (cell == Outcomes.SOLD_OUT_BY_VIEW && refusal.lines().isEmpty()) {
        unmet(refusal).byView.increment();
        return;
      }
      for (Refused line : refusal.lines().isEmpty() ? List.of(refusal) : refusal.lines()) {
        if (line.code() == Code.SOLD_OUT) {
          unmet(line).others.increment();
        }
      }
    }
    LongAdder count = cells.get(cell);
    if (count == null) {
      cells.compareAndSet(cell, null, new LongAdder());
      count = requireNonNull(cells.get(cell));
    }
    count.increment();
  }

  private Unmet unmet(Refused soldOut) {
    String item = requireNonNull(soldOut.item());
    Unmet known = unmet.get(item);
    return known != null ? known : unmet.computeIfAbsent(item, unused -> new Unmet());
  }

  boolean secondIsOver(long now) {
    return now / 1000 != second;
  }

  void beginSecond(long now) {
    second = now / 1000;
  }

  /** Returns the refusals since the last call, as those of the second that was last begun. */
  synchronized RefusalTable.Counts takeRefusals(Items items, long now) {
    long counted = second != 0 ? second : now / 1000;
    RefusalTable.Counts refusals = new RefusalTable.Counts();
    long[] counts = counts();
    for (int cell = 0; cell < counts.length; cell++) {
      if (counts[cell] > taken[cell] && Outcomes.isRefusal(cell)) {
        refusals.add(counted, Outcomes.name(cell), counts[cell] - taken[cell]);
      }
    }
    taken = counts;
    unmet.forEach(
        (id, count) -> {
          long all = count.byView.sum() + count.others.sum();
          ItemState item = all > count.taken ? items.find(id) : null;
          if (item != null) {
            refusals.addUnmet(item.no(), all - count.taken);
            count.taken = all;
          }
        });
    return refusals;
  }

  /** An answer that is counted and not timed was given at once. */
  void time(long nanos) {
    long micros = Math.max(4, nanos / 1000);
    int doublings = 61 - Long.numberOfLeadingZeros(micros);
    latencies.incrementAndGet(
        (int) Math.min(BUCKETS - 1, 4L * doublings + (micros >> doublings) - 3));
  }

  Traffic read() {
    long[] buckets = IntStream.range(0, BUCKETS).mapToLong(latencies::get).toArray();
    long[] counts = counts();
    buckets[0] = Math.max(0, LongStream.of(counts).sum() - LongStream.of(buckets).sum());
    return new Reading(counts, buckets);
  }

  private long[] counts() {
    long[] counts = new long[Outcomes.CELLS];
    for (int cell = 0; cell < counts.length; cell++) {
      LongAdder count = cells.get(cell);
      counts[cell] = count == null ? 0 : count.sum();
    }
    unmet.values().forEach(item -> counts[Outcomes.SOLD_OUT_BY_VIEW] += item.byView.sum());
    return counts;
  }

  private static final class Reading implements Traffic {
    private final long[] counts;
    private final long[] buckets;

    Reading(long[] counts, long[] buckets) {
      this.counts = counts;
      this.buckets = buckets;
    }

    @Override
    public Map<String, Long> outcomes() {
      Map<String, Long> outcomes = new TreeMap<>();
      for (int cell = 0; cell < counts.length; cell++) {
        if (counts[cell] > 0) {
          outcomes.merge(Outcomes.name(cell), counts[cell], Long::sum);
        }
      }
      return Collections.unmodifiableMap(outcomes);
    }

    @Override
    public long byView() {
      return by(Stage.VIEW);
    }

    @Override
    public long byGate() {
      return by(Stage.GATE);
    }

    @Override
    public long byLedger() {
      return by(Stage.LEDGER);
    }

    private long by(Stage stage) {
      return IntStream.range(0, counts.length)
          .filter(cell -> Outcomes.stage(cell) == stage)
          .mapToLong(cell -> counts[cell])
          .sum();
    }

    @Override
    public Duration latency(double quantile) {
      if (!(quantile >= 0 && quantile <= 1)) {
        throw DoorbusterException.invalid("quantile", quantile + " is not from 0 to 1");
      }
      long rank = Math.max(1, (long) Math.ceil(quantile * (double) LongStream.of(buckets).sum()));
      for (int bucket = 0; bucket < BUCKETS; bucket++) {
        rank -= buckets[bucket];
        if (rank <= 0) {
          long micros = bucket == 0 ? 4 : (5L + (bucket - 1) % 4) << ((bucket - 1) / 4);
          return Duration.ofNanos(1000 * micros);
        }
      }
      return Duration.ZERO;
    }

    @Override
    public Traffic since(Traffic earlier) {
      if (!(earlier instanceof Reading before)) {
        throw DoorbusterException.invalid("earlier", "is not a reading from Doorbuster");
      }
      return new Reading(minus(counts, before.counts), minus(buckets, before.buckets));
    }

    private static long[] minus(long[] later, long[] earlier) {
      return IntStream.range(0, later.length)
          .mapToLong(i -> Math.max(0, later[i] - earlier[i]))
          .toArray();
    }
  }
}
