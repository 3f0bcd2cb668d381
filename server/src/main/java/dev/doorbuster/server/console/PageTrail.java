package dev.doorbuster.server.console;

import java.util.ArrayList;
import java.util.List;

/**
 * The way back through a list that is read by cursor. The address carries the cursors of the last
 * pages, since a cursor only leads forward.
 */
record PageTrail(String base, String parameter, List<String> cursors) {
  private static final int KEPT_MAX = 20;

  static PageTrail of(Form query, String base, String parameter) {
    List<String> cursors = new ArrayList<>();
    query.text(parameter + "Trail").lines().forEach(cursors::add);
    if (query.optional(parameter) != null) {
      cursors.add(query.text(parameter));
    }
    return new PageTrail(base, parameter, cursors);
  }

  boolean atFirst() {
    return cursors.isEmpty();
  }

  /** Leads to the first page once the kept cursors have run out. */
  String previous() {
    int last = cursors.size() - 2;
    return last < 0 ? base : link(cursors.subList(0, last), cursors.get(last));
  }

  String next(String cursor) {
    return link(cursors.subList(Math.max(0, cursors.size() - KEPT_MAX), cursors.size()), cursor);
  }

  private String link(List<String> earlier, String cursor) {
    return Links.with(
        Links.with(base, parameter, cursor), parameter + "Trail", String.join("\n", earlier));
  }
}
