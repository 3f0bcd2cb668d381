package dev.doorbuster.bench.measure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One figure of one contender, over the rounds. With no rounds, everything is NaN. */
public final class Series {
  private final List<Double> sorted = new ArrayList<>();

  void add(double value) {
    sorted.add(value);
    Collections.sort(sorted);
  }

  int size() {
    return sorted.size();
  }

  /** Returns the middle value, or the mean of the middle two. */
  public double median() {
    return (at((size() - 1) / 2) + at(size() / 2)) / 2;
  }

  /** Returns the least value. */
  public double min() {
    return at(0);
  }

  /** Returns the greatest value. */
  public double max() {
    return at(size() - 1);
  }

  private double at(int index) {
    return sorted.isEmpty() ? Double.NaN : sorted.get(index);
  }
}
