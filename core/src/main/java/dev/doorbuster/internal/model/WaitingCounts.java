package dev.doorbuster.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How many entries wait for an item, for each quantity from 1 up. */
public record WaitingCounts(List<Long> byQuantity) {
  /** Those of an item that has never had an entry. */
  public static final WaitingCounts NEVER_ANY = new WaitingCounts(List.of());

  public static WaitingCounts parse(@Nullable String text) {
    return text == null
        ? NEVER_ANY
        : new WaitingCounts(Stream.of(text.split(",", -1)).map(Long::valueOf).toList());
  }

  /** Returns digits and commas, or null for {@link #NEVER_ANY}. */
  public @Nullable String text() {
    return byQuantity.isEmpty()
        ? null
        : byQuantity.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  public WaitingCounts plus(int quantity, int entries) {
    List<Long> changed = new ArrayList<>(byQuantity);
    while (changed.size() < quantity) {
      changed.add(0L);
    }
    changed.set(quantity - 1, changed.get(quantity - 1) + entries);
    return new WaitingCounts(List.copyOf(changed));
  }

  public long total() {
    long total = 0;
    for (int i = 0; i < byQuantity.size(); i++) {
      total += byQuantity.get(i);
    }
    return total;
  }

  public boolean anyFits(long units) {
    return !byQuantity.isEmpty() && fitting(units).findAny().isPresent();
  }

  /** Returns the quantities that someone waits for, up to so many units. */
  public IntStream fitting(long units) {
    return IntStream.rangeClosed(1, (int) Math.min(units, byQuantity.size()))
        .filter(quantity -> byQuantity.get(quantity - 1) > 0);
  }
}
