package dev.doorbuster.internal.store;

import dev.doorbuster.Report;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Write;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What the rows of items keep for the report. */
public final class ItemReports {
  private ItemReports() {}

  /** Returns the items that were not removed, by number. */
  public static NavigableMap<Long, Report.OfItem> read(Session session, long campaignNo)
      throws SQLException {
    Map<Integer, Long> unmet = RefusalTable.unmet(session, campaignNo);
    NavigableMap<Long, Report.OfItem> items = new TreeMap<>();
    session.query(
        ("SELECT item_no, id, stock, held, sold, sold_out_at, " + StateCount.COLUMNS)
            + (" FROM doorbuster_item WHERE " + session.dialect().campaign(campaignNo))
            + " AND removed IS NULL",
        row -> {
          long no = row.number("item_no");
          items.put(no, item(row, unmet.getOrDefault((int) no, 0L)));
        });
    return items;
  }

  private static Report.OfItem item(Row row, long unmet) throws SQLException {
    Long soldOutAt = row.numberOrNull("sold_out_at");
    return new Report.OfItem(
        row.text("id"),
        row.number("stock"),
        new Report.Claims(
            row.number("held_claims"),
            row.number("confirmed_claims"),
            row.number("expired_claims"),
            row.number("cancelled_claims")),
        new Report.Units(
            row.number("held"),
            row.number("sold"),
            row.number("expired_units"),
            row.number("cancelled_units"),
            row.number("refunded_units")),
        soldOutAt == null ? null : Instant.ofEpochMilli(soldOutAt),
        unmet);
  }

  /** Notes when items sold out, by their numbers, unless an earlier time is known. */
  public static void soldOut(Session session, long campaignNo, Map<Integer, Long> times)
      throws SQLException {
    Writes writes = new Writes(session.dialect());
    times.forEach(
        (item, at) ->
            writes.update(
                Write.unguarded(
                    ("UPDATE doorbuster_item SET sold_out_at = " + at)
                        + (" WHERE " + session.dialect().campaign(campaignNo))
                        + (" AND item_no = " + item)
                        + (" AND (sold_out_at IS NULL OR sold_out_at > " + at + ")"))));
    writes.run(session);
  }
}
