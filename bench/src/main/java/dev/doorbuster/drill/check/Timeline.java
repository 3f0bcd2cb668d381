package dev.doorbuster.drill.check;

import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;

/** One value of the ledger, at every version. */
final class Timeline<T> {
  private final NavigableMap<Long, T> values = new TreeMap<>();

  Timeline(T initial) {
    values.put(Long.MIN_VALUE, initial);
  }

  void set(long seq, T value) {
    values.put(seq, value);
  }

  T at(long version) {
    return Objects.requireNonNull(values.floorEntry(version)).getValue();
  }

  T last() {
    return at(Long.MAX_VALUE);
  }

  boolean ever(Versions versions, Predicate<T> test) {
    return !versions.isEmpty()
        && (test.test(at(versions.first()))
            || values.subMap(versions.first(), true, versions.last(), true).values().stream()
                .anyMatch(test));
  }
}
