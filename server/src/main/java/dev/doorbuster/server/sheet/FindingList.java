package dev.doorbuster.server.sheet;

import dev.doorbuster.DoorbusterException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Counts findings, and keeps those of the first rows. */
final class FindingList {
  private static final int KEPT_MAX = 20;

  private final List<Finding> first = new ArrayList<>();
  private int count;

  void add(DoorbusterException what, Integer... rows) {
    count++;
    first.add(new Finding(List.of(rows), what));
    first.sort(Comparator.comparingInt(Finding::lastRow));
    if (first.size() > KEPT_MAX) {
      first.remove(KEPT_MAX);
    }
  }

  List<Finding> first() {
    return List.copyOf(first);
  }

  int count() {
    return count;
  }

  /** Throws them as one refusal, a line each, if there are any. */
  void refuse() {
    if (first.isEmpty()) {
      return;
    }
    Finding head = first.get(0);
    if (count == 1 && head.rows().isEmpty()) {
      throw head.what();
    }
    String more = count > first.size() ? "\nand " + (count - first.size()) + " more" : "";
    throw new DoorbusterException(
        head.what().code(),
        first.stream().map(Finding::message).collect(Collectors.joining("\n", "", more)));
  }
}
