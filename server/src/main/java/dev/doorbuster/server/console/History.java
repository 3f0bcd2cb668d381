package dev.doorbuster.server.console;

import dev.doorbuster.Event;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of a campaign's history. What one change did to many items can make one row. */
record History(List<List<Event>> rows, @Nullable String next) {
  private static final int READ_ROWS = 1_000;

  /** Enough for the largest import. */
  private static final int EVENTS_MAX = 12_000;

  static History of(Page<Event> page) {
    return new History(page.items().stream().map(List::of).toList(), page.next());
  }

  static History read(LocalCampaign campaign, Query query, boolean folded) {
    Page<Event> page = campaign.history(query);
    if (!folded) {
      return of(page);
    }
    List<List<Event>> rows = new ArrayList<>();
    page.items().forEach(event -> add(rows, event));
    int events = page.items().size();
    // Only a page on which something was folded has room left, or a row that may go on.
    while (page.next() != null && rows.size() < events && events < EVENTS_MAX) {
      Query more = query.withAfter(page.next());
      page = campaign.history(more.withLimit(READ_ROWS));
      int used = 0;
      for (Event event : page.items()) {
        if (rows.size() == query.limit() && !continues(rows, event)) {
          String next = used == 0 ? more.after() : campaign.history(more.withLimit(used)).next();
          return new History(rows, next);
        }
        add(rows, event);
        used++;
      }
      events += used;
    }
    return new History(rows, page.next());
  }

  List<Event> events() {
    return rows.stream().flatMap(List::stream).toList();
  }

  private static void add(List<List<Event>> rows, Event event) {
    if (!continues(rows, event)) {
      rows.add(new ArrayList<>());
    }
    rows.get(rows.size() - 1).add(event);
  }

  /** The events of one change follow each other, with its time and its note. */
  private static boolean continues(List<List<Event>> rows, Event event) {
    if (rows.isEmpty() || !event.type().startsWith("item.")) {
      return false;
    }
    Event first = rows.get(rows.size() - 1).get(0);
    return first.type().equals(event.type())
        && first.at().equals(event.at())
        && first.note().equals(event.note());
  }
}
