package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.ClaimState;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Dialect;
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
 * confirmation need not touch it. Nodes of format 1 need a row for each hold, and no other.
 */
final class HoldTable {
  /** These keep a transaction short when many holds run out together. */
  private static final int EXPIRIES_MAX = 500;

  private static final int SEQS_MAX = 10_000;
  private static final int RANGES_MAX = 200;

  private HoldTable() {}

  /** Returns the next of the claims whose holds are due, and notes the rows that this finishes. */
  static List<Long> due(Session session, WorkingSet work) throws SQLException {
    Snapshot campaign = work.before();
    Dialect dialect = session.dialect();
    String where = " WHERE " + dialect.campaign(campaign.no());
    // The lower bound steps over deleted rows that the database has not cleared away yet.
    List<WorkingSet.HoldRange> ranges =
        session.list(
            ("SELECT expires_at, seq, COALESCE(last_seq, seq) FROM doorbuster_hold" + where)
                + (" AND expires_at >= " + campaign.nextExpiry())
                + (" ORDER BY expires_at, seq LIMIT " + (RANGES_MAX + 1)),
            row -> new WorkingSet.HoldRange(row.number(1), row.number(2), row.number(3)));
    StringJoiner within = new StringJoiner(" OR ", " AND (", ")");
    int taken = 0;
    for (long seqs = 0;
        seqs < SEQS_MAX
            && taken < Math.min(ranges.size(), RANGES_MAX)
            && ranges.get(taken).expiresAt() <= work.now();
        taken++) {
      WorkingSet.HoldRange range = ranges.get(taken);
      within.add("seq BETWEEN " + range.seq() + " AND " + range.lastSeq());
      seqs += 1 + range.lastSeq() - range.seq();
    }
    List<Long> due =
        taken == 0
            ? List.of()
            : session.list(
                ("SELECT seq FROM doorbuster_claim" + dialect.using(null) + where + within)
                    + (" AND state = "
                        + ClaimTable.code(ClaimState.HELD)
                        + " AND expires_at <= "
                        + work.now())
                    + (" ORDER BY seq LIMIT " + (EXPIRIES_MAX + 1)),
                row -> row.number(1));
    List<WorkingSet.HoldRange> left = new ArrayList<>(ranges.subList(taken, ranges.size()));
    long firstLeft = due.size() > EXPIRIES_MAX ? due.get(EXPIRIES_MAX) : Long.MAX_VALUE;
    for (WorkingSet.HoldRange range : ranges.subList(0, taken)) {
      (range.lastSeq() < firstLeft ? work.passedHolds() : left).add(range);
    }
    work.loadNextExpiry(
        left.stream().mapToLong(WorkingSet.HoldRange::expiresAt).min().orElse(Snapshot.NEVER));
    return due.subList(0, Math.min(due.size(), EXPIRIES_MAX));
  }

  static void write(Writes writes, WorkingSet work) {
    boolean shared = work.extras().reader() >= Extras.READER;
    long no = work.before().no();
    RowFilter gone = RowFilter.pairs("expires_at", "seq");
    work.passedHolds().forEach(range -> gone.add(range.expiresAt(), range.seq()));
    Rows rows = new Rows("doorbuster_hold", "campaign_no", "expires_at", "seq", "last_seq");
    List<ClaimRow> made = work.made();
    for (int first = 0, last = 0; first < made.size(); first = ++last) {
      long until = heldUntil(made.get(first).state());
      while (shared && last + 1 < made.size() && heldUntil(made.get(last + 1).state()) == until) {
        last++;
      }
      if (until != 0) {
        rows.add(no, until, made.get(first).seq(), last == first ? null : made.get(last).seq());
      }
    }
    for (ClaimRow row : work.read()) {
      long from = heldUntil(requireNonNull(row.stored()));
      long to = heldUntil(row.state());
      if (from != to && to != 0) {
        rows.add(no, to, row.seq(), null);
      } else if (from != to && !shared) {
        gone.add(from, row.seq());
      }
    }
    writes.updateEach(
        "DELETE FROM doorbuster_hold WHERE " + writes.dialect().campaign(no) + " AND", gone, null);
    writes.insert(rows);
  }

  private static long heldUntil(ClaimRow.State state) {
    ClaimRecord claim = state.claim();
    return claim != null && claim.state() == ClaimState.HELD ? claim.expiresMillis() : 0;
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
        row -> row.number(1));
  }
}
