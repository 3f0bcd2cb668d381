package dev.doorbuster.internal.store;

import dev.doorbuster.ClaimState;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.stock.Expiry;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * When holds run out. Those made in one batch share a row, which stays until its time, so that a
 * confirmation need not touch it.
 */
final class HoldTable {
  /** These keep a transaction short when many holds run out together. */
  private static final int EXPIRIES_MAX = 500;

  private static final int SEQS_MAX = 10_000;
  private static final int RANGES_MAX = 200;

  private HoldTable() {}

  static void read(Reading reading) throws SQLException {
    for (Expiry.Search search : reading.take(Expiry.Search.class)) {
      reading.loaded().put(search, due(reading));
    }
  }

  private static Expiry.Found due(Reading reading) throws SQLException {
    Session session = reading.session();
    long now = reading.draft().now();
    // The lower bound steps over deleted rows that the database has not cleared away yet.
    List<Expiry.Range> ranges =
        session.list(
            ("SELECT expires_at, seq, COALESCE(last_seq, seq) AS last_seq FROM doorbuster_hold"
                    + reading.where())
                + (" AND expires_at >= " + reading.campaign().nextExpiry())
                + (" ORDER BY expires_at, seq LIMIT " + (RANGES_MAX + 1)),
            row ->
                new Expiry.Range(
                    row.number("expires_at"), row.number("seq"), row.number("last_seq")));
    StringJoiner within = new StringJoiner(" OR ", " AND (", ")");
    int taken = 0;
    for (long seqs = 0;
        seqs < SEQS_MAX
            && taken < Math.min(ranges.size(), RANGES_MAX)
            && ranges.get(taken).expiresAt() <= now;
        taken++) {
      Expiry.Range range = ranges.get(taken);
      within.add("seq BETWEEN " + range.seq() + " AND " + range.lastSeq());
      seqs += 1 + range.lastSeq() - range.seq();
    }
    List<Long> due =
        taken == 0
            ? List.of()
            : session.list(
                ("SELECT seq FROM doorbuster_claim"
                        + session.dialect().using(null)
                        + reading.where()
                        + within)
                    + (" AND state = "
                        + ClaimTable.code(ClaimState.HELD)
                        + " AND expires_at <= "
                        + now)
                    + (" ORDER BY seq LIMIT " + (EXPIRIES_MAX + 1)),
                Row::number);
    due.stream().limit(EXPIRIES_MAX).forEach(reading.needs()::row);

    List<Expiry.Range> emptied = new ArrayList<>();
    List<Expiry.Range> left = new ArrayList<>(ranges.subList(taken, ranges.size()));
    long firstLeft = due.size() > EXPIRIES_MAX ? due.get(EXPIRIES_MAX) : Long.MAX_VALUE;
    for (Expiry.Range range : ranges.subList(0, taken)) {
      (range.lastSeq() < firstLeft ? emptied : left).add(range);
    }
    return new Expiry.Found(
        emptied, left.stream().mapToLong(Expiry.Range::expiresAt).min().orElse(Snapshot.NEVER));
  }

  static void write(Writes writes, Diff diff, long id) {
    long no = diff.before().no();
    diff.forEach(
        Expiry.Search.class,
        (search, found) -> {
          RowFilter emptied = RowFilter.pairs("expires_at", "seq");
          found.emptied().forEach(range -> emptied.add(range.expiresAt(), range.seq()));
          writes.updateEach(
              "DELETE FROM doorbuster_hold WHERE " + writes.dialect().campaign(no) + " AND",
              emptied,
              null);
        });
    Rows rows = new Rows("doorbuster_hold");
    List<LedgerRow> made = diff.made();
    for (int first = 0, last = 0; first < made.size(); first = ++last) {
      long until = heldUntil(made.get(first));
      while (last + 1 < made.size() && heldUntil(made.get(last + 1)) == until) {
        last++;
      }
      if (until != 0) {
        rows.add(no)
            .set("expires_at", until)
            .set("seq", made.get(first).seq())
            .set("last_seq", last == first ? null : made.get(last).seq());
      }
    }
    for (Diff.Update update : diff.updates()) {
      long until = heldUntil(update.to());
      if (until != 0 && until != heldUntil(update.from())) {
        rows.add(no).set("expires_at", until).set("seq", update.to().seq());
      }
    }
    writes.insert(rows);
  }

  private static long heldUntil(LedgerRow row) {
    return row instanceof ClaimRow hold && hold.claim().state() == ClaimState.HELD
        ? hold.claim().expiresMillis()
        : 0;
  }

  /** Returns up to so many held claims that would not be found when their time comes. */
  static List<Long> unlisted(Session session, Snapshot campaign, int limit) throws SQLException {
    String rows = session.dialect().campaign(campaign.no());
    return session.list(
        ("SELECT c.seq FROM doorbuster_claim c WHERE c."
                + rows
                + " AND c.state = "
                + ClaimTable.code(ClaimState.HELD))
            + (" AND (c.expires_at < "
                + campaign.nextExpiry()
                + " OR c.seq > COALESCE((SELECT COALESCE(h.last_seq, h.seq)")
            + (" FROM doorbuster_hold h WHERE h."
                + rows
                + " AND h.expires_at = c.expires_at AND h.seq <= c.seq")
            + (" ORDER BY h.seq DESC LIMIT 1), 0)) LIMIT " + limit),
        Row::number);
  }
}
