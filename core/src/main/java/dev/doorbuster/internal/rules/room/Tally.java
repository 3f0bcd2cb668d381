package dev.doorbuster.internal.rules.room;

import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Counts under rising keys, such as times. Immutable, and stored as the steps between them. */
final class Tally {
  static final Tally NONE = new Tally(new long[0], new long[0]);

  private final long[] keys;
  private final long[] counts;

  Tally(long[] keys, long[] counts) {
    this.keys = keys;
    this.counts = counts;
  }

  int size() {
    return keys.length;
  }

  long key(int index) {
    return keys[index];
  }

  long count(int index) {
    return counts[index];
  }

  long total() {
    return Arrays.stream(counts).sum();
  }

  /** Returns how many of the keys are at most this one. */
  int upTo(long key) {
    int found = Arrays.binarySearch(keys, key);
    return found < 0 ? -found - 1 : found + 1;
  }

  /** Adds to the last count, or starts a new one under a higher key. */
  Tally plus(long key, long count) {
    int size = size() > 0 && key <= keys[size() - 1] ? size() : size() + 1;
    Tally sum = new Tally(Arrays.copyOf(keys, size), Arrays.copyOf(counts, size));
    sum.keys[size - 1] = Math.max(key, sum.keys[size - 1]);
    sum.counts[size - 1] += count;
    return sum;
  }

  /** Keeps the keys that are above one value, and at most another. */
  Tally between(long after, long last) {
    return new Tally(
        Arrays.copyOfRange(keys, upTo(after), upTo(last)),
        Arrays.copyOfRange(counts, upTo(after), upTo(last)));
  }

  static Tally parse(@Nullable String text) {
    String[] steps = text == null || text.isEmpty() ? new String[0] : text.split(",", -1);
    Tally tally = new Tally(new long[steps.length / 2], new long[steps.length / 2]);
    for (int i = 0; i < tally.size(); i++) {
      tally.keys[i] =
          Long.parseLong(steps[2 * i], Character.MAX_RADIX) + (i == 0 ? 0 : tally.keys[i - 1]);
      tally.counts[i] = Long.parseLong(steps[2 * i + 1], Character.MAX_RADIX);
    }
    return tally;
  }

  String text() {
    StringJoiner text = new StringJoiner(",");
    for (int i = 0; i < size(); i++) {
      text.add(Long.toString(keys[i] - (i == 0 ? 0 : keys[i - 1]), Character.MAX_RADIX));
      text.add(Long.toString(counts[i], Character.MAX_RADIX));
    }
    return text.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tally tally
        && Arrays.equals(keys, tally.keys)
        && Arrays.equals(counts, tally.counts);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(keys);
  }
}
