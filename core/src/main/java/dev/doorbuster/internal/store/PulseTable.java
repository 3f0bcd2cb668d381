package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Write;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A campaign's totals before each second in which it changed. They are running totals, so a chart
 * by the hour reads only each hour's first row.
 */
public final class PulseTable {
  private static final String KEY = "campaign_no, epoch_second";
  private static final String SELECT =
      "SELECT epoch_second, span, claims_before, available_before, rebuilt FROM doorbuster_pulse";

  /**
   * How a campaign stood just before a second.
   *
   * @param span the longest span in which no earlier second has a beat
   * @param rebuilt whether it was made afterwards, from the events
   */
  public record Beat(long second, long span, long claims, long available, boolean rebuilt) {}

  private PulseTable() {}

  static void write(Writes writes, Diff diff, long id) {
    Snapshot before = diff.before();
    long second = diff.now() / 1000;
    long previous = before.changedAt() / 1000;
    if (second == previous || diff.after().version() == before.version()) {
      return;
    }
    Dialect dialect = writes.dialect();
    if (second < previous) {
      // The clock has been corrected.
      writes.update(
          Write.unguarded(
              ("DELETE FROM doorbuster_pulse WHERE " + dialect.campaign(before.no()))
                  + (" AND epoch_second > " + second)));
    }
    long available = before.items().available(before.settings(), second * 1000 - 1);
    // As text, it shares a round trip with the other small writes.
    writes.update(
        Write.unguarded(
            ("INSERT INTO doorbuster_pulse (" + KEY + ", span, claims_before, available_before)")
                + (" VALUES (" + before.no() + ", " + second + ", ")
                + (Spans.begun(previous, second) + ", " + before.items().claims() + ", ")
                + (available + ")" + keepTheFirst(dialect))));
  }

  /** Adds beats that were made from the events. */
  public static void addRebuilt(Session session, long campaignNo, List<Beat> beats)
      throws SQLException {
    Rows rows = new Rows("doorbuster_pulse");
    for (Beat beat : beats) {
      rows.add(campaignNo)
          .set("epoch_second", beat.second)
          .set("span", beat.span)
          .set("claims_before", beat.claims)
          .set("available_before", beat.available)
          .set("rebuilt", 1);
    }
    session.insert(rows, keepTheFirst(session.dialect()));
  }

  private static String keepTheFirst(Dialect dialect) {
    return dialect.onDuplicate(KEY) + "span = doorbuster_pulse.span";
  }

  /** Returns the first beat of each span that has one, and perhaps others, in any order. */
  public static List<Beat> read(Session session, long campaignNo, Spans spans) throws SQLException {
    boolean every = spans.seconds() == 1;
    String longEnough =
        Spans.LENGTHS.stream()
            .filter(length -> length >= spans.seconds())
            .map(String::valueOf)
            .collect(Collectors.joining(", ", " AND span IN (", ")"));
    return session.list(
        select(session, campaignNo, every ? null : "doorbuster_pulse_span")
            + (every ? "" : longEnough)
            + (" AND epoch_second >= " + spans.from() + " AND epoch_second < " + spans.to()),
        PulseTable::beat);
  }

  public static @Nullable Beat firstFrom(Session session, long campaignNo, long second)
      throws SQLException {
    return first(session, campaignNo, "epoch_second >= " + second, "");
  }

  public static @Nullable Beat firstNotRebuilt(Session session, long campaignNo)
      throws SQLException {
    return first(session, campaignNo, "rebuilt IS NULL", "");
  }

  /** Returns the beat of the second in which the first claim was made, or else the last. */
  public static @Nullable Beat lastWithoutClaims(Session session, long campaignNo)
      throws SQLException {
    Beat next = first(session, campaignNo, "claims_before > 0", "");
    long before = next == null ? Long.MAX_VALUE : next.second;
    return first(session, campaignNo, "epoch_second < " + before, " DESC");
  }

  private static @Nullable Beat first(
      Session session, long campaignNo, String condition, String direction) throws SQLException {
    return session.one(
        (select(session, campaignNo, null) + " AND " + condition)
            + (" ORDER BY epoch_second" + direction + " LIMIT 1"),
        PulseTable::beat);
  }

  private static String select(Session session, long campaignNo, @Nullable String index) {
    return SELECT
        + session.dialect().using(index)
        + " WHERE "
        + session.dialect().campaign(campaignNo);
  }

  private static Beat beat(Row row) throws SQLException {
    return new Beat(
        row.number("epoch_second"),
        row.number("span"),
        row.number("claims_before"),
        row.number("available_before"),
        row.number("rebuilt") != 0);
  }
}
