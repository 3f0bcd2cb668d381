package dev.doorbuster.internal.store.events;

import dev.doorbuster.EventFilter;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The types and times of a campaign's events, which cost far less to read than their data. */
public final class EventOutline {
  /** An event without its data. */
  public record Line(long seq, EventType type, long at) {}

  private EventOutline() {}

  /** Returns the first events after a sequence number. */
  public static List<Line> after(Session session, long campaignNo, long after, int limit)
      throws SQLException {
    Dialect dialect = session.dialect();
    String where = dialect.using(null) + " WHERE " + dialect.campaign(campaignNo) + " AND seq > ";
    List<Line> lines = new ArrayList<>();
    session.query(
        "SELECT seq, type, changed_at FROM doorbuster_change" + where + first(after, 0, limit),
        row -> lines.add(change(row)));
    session.query(
        "SELECT seq, type, changed_at, sharers FROM doorbuster_claim_change"
            + (where + first(after, SharedRows.REACH, limit)),
        row -> {
          Line first = change(row);
          lines.add(first);
          SharedRows.parse(row)
              .forEach(sharer -> lines.add(new Line(sharer.seq(), first.type, first.at)));
        });
    session.query(
        "SELECT seq, created_at, item_no, entry_item, draw_no, imported, expires_at,"
            + (" first_expires_at FROM doorbuster_claim" + where + first(after, 1, limit)),
        row -> addMaking(row, lines));
    session.query(
        "SELECT seq, admitted_at FROM doorbuster_admission" + where + first(after, 0, limit),
        row ->
            lines.add(
                new Line(
                    row.number("seq"), EventType.VISITOR_ADMITTED, row.number("admitted_at"))));
    return lines.stream()
        .filter(line -> line.seq > after)
        .sorted(Comparator.comparingLong(Line::seq))
        .limit(limit)
        .toList();
  }

  /** Returns how far a cursor can move, over so many events at most, without a wanted one. */
  public static long passOver(
      Session session, long campaignNo, long after, EventFilter filter, int eventsMax)
      throws SQLException {
    long passed = after;
    // The pages grow, since the very first event is often wanted.
    int page = 4;
    for (int left = eventsMax; left > 0 && filter.types() != null; left -= page) {
      page = Math.min(4 * page, left);
      List<Line> lines = after(session, campaignNo, passed, page);
      for (Line line : lines) {
        // A number that is not accounted for may be a wanted event, so the feed must decide.
        boolean next = line.seq == passed + 1 || line.type == EventType.LOST;
        if (!next || filter.wants(line.type.wireName())) {
          return passed;
        }
        passed = line.seq;
      }
      if (lines.size() < page) {
        break;
      }
    }
    return passed;
  }

  /** A row can stand for events up to {@code reach} after its own. */
  private static String first(long after, int reach, int limit) {
    return (after - reach) + " ORDER BY seq LIMIT " + (limit + reach);
  }

  private static Line change(Row row) throws SQLException {
    return new Line(row.number("seq"), EventType.named(row.text("type")), row.number("changed_at"));
  }

  private static void addMaking(Row row, List<Line> lines) throws SQLException {
    long seq = row.number("seq");
    long at = row.number("created_at");
    String imported = row.textOrNull("imported");
    if (row.number("entry_item") != 0) {
      lines.add(new Line(seq, EventType.ENTRY_MADE, at));
    } else if (imported != null) {
      lines.add(new Line(seq, EventType.CLAIM_IMPORTED, Long.parseLong(imported.split(",", 2)[0])));
    } else {
      if (row.numberOrNull("draw_no") != null) {
        lines.add(new Line(seq++, EventType.DRAW_MADE, at));
      }
      if (row.number("item_no") != 0) {
        boolean held = row.number("expires_at") != 0 || row.number("first_expires_at") != 0;
        lines.add(new Line(seq, held ? EventType.CLAIM_HELD : EventType.CLAIM_CONFIRMED, at));
      }
    }
  }
}
