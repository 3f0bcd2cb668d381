package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.Kind;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Pages of claims and draws. A cursor is the last sequence number that was looked at. */
public final class Listings {
  /** A filter that few rows pass is searched a window at a time, for a bounded while. */
  private static final long WINDOW_SEQS = 100_000;

  private static final long SEARCH_NANOS = MILLISECONDS.toNanos(500);

  private Listings() {}

  public static Optional<Claim> claim(Session session, TimedSnapshot seen, String id)
      throws SQLException {
    return ClaimTable.bySeq(session, seen.snapshot(), List.of(ClaimRecord.seqOf(id))).stream()
        .filter(entry -> entry.claim() != null)
        .map(entry -> claim(entry, seen.clock()))
        .filter(claim -> claim.id().equals(id))
        .findFirst();
  }

  public static Page<Claim> claims(Session session, TimedSnapshot seen, Query query)
      throws SQLException {
    long now = seen.clock();
    ClaimState state = query.state();
    String held = "state = " + ClaimTable.code(ClaimState.HELD);
    String filter = state == null ? "state IS NOT NULL" : "state = " + ClaimTable.code(state);
    if (state == ClaimState.HELD) {
      filter += " AND expires_at > " + now;
    } else if (state == ClaimState.EXPIRED) {
      filter += " OR " + held + " AND expires_at <= " + now;
    }
    return page(session, seen.snapshot(), query, filter, entry -> claim(entry, now));
  }

  public static Page<Draw> draws(Session session, TimedSnapshot seen, Query query)
      throws SQLException {
    Snapshot campaign = seen.snapshot();
    if (campaign.settings().kind() != Kind.DRAW) {
      throw Errors.wrongKind(campaign.id(), campaign.settings().kind());
    }
    return page(
        session,
        campaign,
        query,
        "draw_no IS NOT NULL",
        entry -> {
          Records.DrawRecord draw = requireNonNull(entry.draw());
          return entry.claim() == null ? draw : draw.with(claim(entry, seen.clock()));
        });
  }

  private static Claim claim(ClaimRow entry, long now) {
    return requireNonNull(entry.claim()).asOf(now);
  }

  static long cursor(Query query) {
    String after = query.after();
    long seq = after == null ? 0 : ClaimRecord.seq(after);
    if (after != null && seq == 0) {
      throw DoorbusterException.invalid(
          "after", Inputs.quote(after) + " is not a cursor from this list");
    }
    return seq;
  }

  private static <T> Page<T> page(
      Session session, Snapshot campaign, Query query, String filter, Function<ClaimRow, T> mapper)
      throws SQLException {
    String user = query.user();
    String key = query.key();
    if (key != null && user == null) {
      throw DoorbusterException.invalid("key", "needs a user");
    }
    long after = cursor(query);
    Row.Mapper<ClaimRow> entry = row -> ClaimTable.entry(campaign, row);
    List<ClaimRow> found = new ArrayList<>();
    if (user != null) {
      // Adding 0 keeps the planner from walking the whole campaign in order.
      found.addAll(
          session.list(
              (ClaimTable.select(session, campaign, ClaimTable.KEY_INDEX) + " user_id = ?")
                  + (key == null ? "" : " AND idem_key = ?")
                  + (" AND (" + filter + ") AND seq + 0 > " + after)
                  + (" ORDER BY seq + 0 LIMIT " + (query.limit() + 1)),
              entry,
              key == null ? new Object[] {user} : new Object[] {user, key}));
      after = campaign.version();
    }
    long started = session.ticker().nanos();
    while (after < campaign.version()
        && found.size() <= query.limit()
        && session.ticker().nanos() - started < SEARCH_NANOS) {
      long upTo = after + WINDOW_SEQS;
      found.addAll(
          session.list(
              (ClaimTable.select(session, campaign, null) + " (" + filter + ")")
                  + (" AND seq > " + after + " AND seq <= " + upTo)
                  + (" ORDER BY seq LIMIT " + (query.limit() + 1 - found.size())),
              entry));
      after = upTo;
    }
    String next = after < campaign.version() ? Long.toString(after) : null;
    if (found.size() > query.limit()) {
      found.remove(query.limit());
      next = Long.toString(found.get(query.limit() - 1).seq());
    }
    return new Records.PageRecord<>(found.stream().map(mapper).toList(), next);
  }
}
