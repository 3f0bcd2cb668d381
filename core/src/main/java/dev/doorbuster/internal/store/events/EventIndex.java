package dev.doorbuster.internal.store.events;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.draw.GiveCommand;
import dev.doorbuster.internal.rules.room.Admission;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What others need to know of a campaign's events, short of reading them. */
public final class EventIndex {
  /**
   * An expression for the time of the event after {@code k.seq}, in the campaign {@code c}. That
   * event may share the row of an earlier one.
   */
  public static final String NEXT_EVENT_AT =
"""
      COALESCE(
       (SELECT e.changed_at FROM doorbuster_change e
        WHERE e.campaign_no = c.campaign_no AND e.seq = COALESCE(k.seq, 0) + 1),
       (SELECT e.changed_at FROM doorbuster_claim_change e
        WHERE e.campaign_no = c.campaign_no AND e.seq = k.seq + 1),
               (SELECT e.admitted_at FROM doorbuster_admission e WHERE e.campaign_no = c.campaign_no AND e.seq = k.seq + 1),
(SELECT e.created_at FROM doorbuster_claim e
        WHERE e.campaign_no = c.campaign_no AND e.seq = k.seq + 1),
       (SELECT e.created_at FROM doorbuster_claim e
        WHERE e.campaign_no = c.campaign_no AND e.seq = k.seq),
       (SELECT MAX(e.changed_at) FROM doorbuster_claim_change e
        WHERE e.campaign_no = c.campaign_no AND e.seq > k.seq - %d AND e.seq <= k.seq),
       (SELECT MIN(e.changed_at) FROM doorbuster_change e
        WHERE e.campaign_no = c.campaign_no AND e.seq > k.seq))"""
          .formatted(SharedRows.REACH);

  private EventIndex() {}

  /** Returns a transaction's random id for its first change, and null for the others. */
  public static @Nullable Long mark(Diff diff, long seq, long id) {
    return seq == diff.firstSeq() ? id : null;
  }

  /** Tells whether the change of that number came from that transaction. */
  public static boolean hasMark(Session session, long campaignNo, long seq, long id)
      throws SQLException {
    String query =
        Stream.of("claim", "claim_change", "change", "admission")
            .map(
                table ->
                    ("SELECT batch_id FROM doorbuster_" + table)
                        + (" WHERE campaign_no = " + campaignNo + " AND seq = " + seq))
            .collect(Collectors.joining(" UNION ALL "));
    return session.list(query, Row::number).contains(id);
  }

  /** Counts the events other than the making of claims, draws and entries. */
  public static long countChanges(Session session, long campaignNo) throws SQLException {
    String where = " WHERE " + session.dialect().campaign(campaignNo);
    return session.number(
            "SELECT SUM(CASE WHEN sharers IS NULL THEN 1 ELSE 1 + amount END) FROM doorbuster_claim_change"
                + where)
        + session.number("SELECT COUNT(*) FROM doorbuster_change" + where)
        + session.number("SELECT COUNT(*) FROM doorbuster_admission" + where);
  }

  /** Returns the numbers of the items that have changed since a snapshot. */
  public static Set<Long> itemsChangedSince(Session session, Snapshot base) throws SQLException {
    String since = after(session, base.no(), base.version());
    Set<Long> numbers = new HashSet<>();
    Row.Handler add = row -> numbers.add(row.number("item_no"));
    session.query(
        "SELECT COALESCE(item_no, entry_item) AS item_no FROM doorbuster_claim" + since, add);
    session.query("SELECT item_no FROM doorbuster_change" + since, add);
    session.query(
        "SELECT item_no, seq, sharers FROM doorbuster_claim_change" + since,
        row -> {
          add.accept(row);
          SharedRows.parse(row).forEach(sharer -> numbers.add((long) sharer.itemNo()));
        });
    return numbers;
  }

  /**
   * Returns the users and tickets that the events in a range gave rows. A user with none has no
   * totals and no counters, so the ledger need not read for them, and the view may refuse them.
   */
  public static List<String> users(Session session, long campaignNo, long after, long upTo)
      throws SQLException {
    String range = after(session, campaignNo, after) + " AND seq <= " + upTo;
    List<String> users = new ArrayList<>();
    for (String table : List.of("doorbuster_claim", "doorbuster_change")) {
      session.query("SELECT user_id FROM " + table + range, row -> users.add(row.text()));
    }
    session.query(
        "SELECT ticket FROM doorbuster_admission" + range,
        row -> users.add(Admission.filterName(row.text())));
    users.removeIf(String::isEmpty);
    return users;
  }

  /** Returns the same for one transaction. */
  public static List<String> users(Diff diff) {
    List<String> users = new ArrayList<>(diff.made().size());
    diff.made().forEach(row -> users.add(row.user()));
    diff.forEach(GiveCommand.Key.class, (key, gift) -> users.add(key.user()));
    diff.forEach(
        Admission.Of.class, (of, admission) -> users.add(Admission.filterName(of.ticket())));
    return users;
  }

  private static String after(Session session, long campaignNo, long seq) {
    Dialect dialect = session.dialect();
    return dialect.using(null) + " WHERE " + dialect.campaign(campaignNo) + " AND seq > " + seq;
  }
}
