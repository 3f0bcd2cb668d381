package dev.doorbuster.server.console;

import java.util.List;

/** One page of a list that is in memory, so that 10,000 items never make a 10,000-row page. */
record ListPage<T>(List<T> rows, int page, int pages) {
  static final int ROWS_MAX = 50;

  static <T> ListPage<T> of(List<T> all, int wanted) {
    int pages = Math.max(1, (all.size() + ROWS_MAX - 1) / ROWS_MAX);
    int page = Math.max(1, Math.min(wanted, pages));
    return new ListPage<>(
        all.subList((page - 1) * ROWS_MAX, Math.min(all.size(), page * ROWS_MAX)), page, pages);
  }
}
