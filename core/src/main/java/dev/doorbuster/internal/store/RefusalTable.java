package dev.doorbuster.internal.store;

import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The refusals of all nodes, by time and by item. They are written without a campaign's lock. */
public final class RefusalTable {
  private record Cell(long span, long second, String code) {}

  /** Refusals of one campaign. They are sorted, so that two nodes lock rows in the same order. */
  public static final class Counts {
    private final Map<Cell, Long> byTime =
        new TreeMap<>(
            Comparator.comparingLong(Cell::span)
                .thenComparingLong(Cell::second)
                .thenComparing(Cell::code));
    private final Map<Integer, Long> byItem = new TreeMap<>();

    public void add(long second, String code, long refused) {
      for (long span : Spans.LENGTHS) {
        byTime.merge(new Cell(span, Spans.floor(second, span), code), refused, Long::sum);
      }
    }

    public void addUnmet(int itemNo, long refused) {
      byItem.merge(itemNo, refused, Long::sum);
    }

    public Counts addAll(Counts more) {
      more.byTime.forEach((cell, refused) -> byTime.merge(cell, refused, Long::sum));
      more.byItem.forEach(this::addUnmet);
      return this;
    }

    public int rows() {
      return byTime.size() + byItem.size();
    }
  }

  private RefusalTable() {}

  /** Adds to the counts of the campaigns with these numbers. */
  public static void add(Session session, SortedMap<Long, Counts> campaigns) throws SQLException {
    Rows byTime = new Rows("doorbuster_refusal");
    Rows byItem = new Rows("doorbuster_unmet");
    campaigns.forEach(
        (no, counts) -> {
          counts.byTime.forEach(
              (cell, refused) ->
                  byTime
                      .add(no)
                      .set("span", cell.span)
                      .set("epoch_second", cell.second)
                      .set("code", cell.code)
                      .set("refused", refused));
          counts.byItem.forEach(
              (item, refused) -> byItem.add(no).set("item_no", item).set("refused", refused));
        });
    Writes writes = new Writes(session.dialect());
    writes.insertOrAdd(byTime, "campaign_no, span, epoch_second, code", "refused");
    writes.insertOrAdd(byItem, "campaign_no, item_no", "refused");
    writes.run(session);
  }

  /** Returns the counts by code of each span that has any, under its first second. */
  public static Map<Long, Map<String, Long>> read(Session session, long campaignNo, Spans spans)
      throws SQLException {
    Map<Long, Map<String, Long>> counts = new HashMap<>();
    session.query(
        ("SELECT epoch_second, code, refused" + from(session, campaignNo, spans.seconds()))
            + (" AND epoch_second >= " + spans.from() + " AND epoch_second < " + spans.to()),
        row ->
            counts
                .computeIfAbsent(row.number("epoch_second"), unused -> new TreeMap<>())
                .put(row.text("code"), row.number("refused")));
    return counts;
  }

  public static Map<String, Long> totals(Session session, long campaignNo) throws SQLException {
    Map<String, Long> totals = new TreeMap<>();
    session.query(
        "SELECT code, refused" + from(session, campaignNo, Spans.LONGEST),
        row -> totals.merge(row.text("code"), row.number("refused"), Long::sum));
    return totals;
  }

  /** Returns the last second that had a refusal, or 0. */
  public static long lastSecond(Session session, long campaignNo) throws SQLException {
    return session.number(
        "SELECT epoch_second"
            + from(session, campaignNo, 1)
            + " ORDER BY epoch_second DESC LIMIT 1");
  }

  static Map<Integer, Long> unmet(Session session, long campaignNo) throws SQLException {
    Map<Integer, Long> unmet = new HashMap<>();
    session.query(
        "SELECT item_no, refused FROM doorbuster_unmet WHERE "
            + session.dialect().campaign(campaignNo),
        row -> unmet.put((int) row.number("item_no"), row.number("refused")));
    return unmet;
  }

  private static String from(Session session, long campaignNo, long span) {
    return (" FROM doorbuster_refusal WHERE " + session.dialect().campaign(campaignNo))
        + (" AND span = " + span);
  }
}
