package dev.doorbuster.internal.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.FieldSource;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where a campaign's history has holes: commits that were lost for good, or undone by a restore.
 * Whatever was answered in them may have been shown, so their numbers are never given again.
 *
 * <p>A feature that must not give a thing twice keeps the {@link #latest} gap that a person has
 * dealt with in its own state, and stays closed while the campaign has a later one.
 *
 * @param ranges oldest first
 * @param lastAt when the last gap was written
 * @param halted whether time stands still, until a person resumes the campaign
 */
public record Gaps(List<Range> ranges, long lastAt, boolean halted) implements FeatureState {
  public static final Gaps NONE = new Gaps(List.of(), 0, false);

  /** The numbers between these two were passed over. The event {@code lost} has the second. */
  public record Range(long after, long seq) {}

  public static Gaps read(FieldSource stored) {
    return new Gaps(
        stored.objects(
            "gaps",
            gap -> new Range(requireNonNull(gap.whole("after")), requireNonNull(gap.whole("seq")))),
        requireNonNullElse(stored.whole("gapAt"), 0L),
        stored.flag("halted", false));
  }

  @Override
  public Map<String, Object> fields() {
    Map<String, Object> fields = new TreeMap<>();
    if (!ranges.isEmpty()) {
      fields.put(
          "gaps",
          ranges.stream()
              .map(gap -> new TreeMap<>(Map.of("after", gap.after, "seq", gap.seq)))
              .toList());
      fields.put("gapAt", lastAt);
    }
    if (halted) {
      fields.put("halted", true);
    }
    return fields;
  }

  /** Returns the sequence number of the last gap, or 0 if there was none. */
  public long latest() {
    return ranges.isEmpty() ? 0 : ranges.get(ranges.size() - 1).seq;
  }

  public Gaps with(Range gap, long now, boolean halts) {
    return new Gaps(Stream.concat(ranges.stream(), Stream.of(gap)).toList(), now, halts);
  }

  public Gaps resumed() {
    return new Gaps(ranges, lastAt, false);
  }

  /** Returns the number that is so many events after another. */
  public long plus(long seq, long events) {
    long at = seq;
    long left = events;
    for (Range gap : ranges) {
      if (at < gap.seq && at + left > gap.after) {
        left -= Math.max(0, gap.after - at);
        at = gap.seq - 1;
      }
    }
    return at + left;
  }

  /** Returns the last number before this one that an event has. */
  public long previous(long seq) {
    for (Range gap : ranges) {
      if (seq > gap.after && seq <= gap.seq) {
        return gap.after;
      }
    }
    return seq - 1;
  }

  /** Counts the numbers after this one that were passed over. */
  public long skippedAfter(long seq) {
    return ranges.stream()
        .mapToLong(gap -> Math.max(0, gap.seq - 1 - Math.max(seq, gap.after)))
        .sum();
  }
}
