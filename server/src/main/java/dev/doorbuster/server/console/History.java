package dev.doorbuster.server.console;

import dev.doorbuster.Adjustment;
import dev.doorbuster.Event;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A page of a campaign's history. What one change did to many items or claims can make one row. */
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
    // A program that sends its stock again and again leaves such events, for their keys' sake.
    if (event.data() instanceof Adjustment adjustment && adjustment.delta() == 0) {
      return;
    }
    if (!continues(rows, event)) {
      rows.add(new ArrayList<>());
    }
    rows.get(rows.size() - 1).add(event);
  }

  /** The events of one change follow each other, with its time and its note. */
  private static boolean continues(List<List<Event>> rows, Event event) {
    if (rows.isEmpty()) {
      return false;
    }
    List<Event> row = rows.get(rows.size() - 1);
    Event newer = row.get(row.size() - 1);
    return newer.type().equals(event.type())
        && newer.note().equals(event.note())
        && (figure(newer, "part") > 1
            || (event.type().startsWith("item.") && newer.at().equals(event.at())));
  }

  /** Returns how many claims the parts of an import brought; 0 for any other row. */
  static long importedClaims(List<Event> row) {
    return row.stream().mapToLong(event -> figure(event, "claims")).sum();
  }

  private static long figure(Event event, String name) {
    return event.data() instanceof Map<?, ?> data && data.get(name) instanceof Long figure
        ? figure
        : 0;
  }
}
