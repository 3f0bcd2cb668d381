package dev.doorbuster.internal.store.events;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Event;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.ClaimTable;
import dev.doorbuster.internal.store.Listings;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What operators and the shop did for users: given chances, cancellations and refunds, newest
 * first.
 */
public final class UserHistory {
  private static final int CLAIMS_MAX = 1000;
  private static final Object[] TYPES =
      Stream.of(
              EventType.CLAIM_CANCELLED, EventType.CLAIM_REFUNDED, EventType.CLAIM_PARTLY_REFUNDED)
          .map(EventType::wireName)
          .toArray();

  private UserHistory() {}

  public static Page<Event> read(Session session, Snapshot campaign, Query query)
      throws SQLException {
    String user = query.user();
    Dialect dialect = session.dialect();
    String where = " WHERE " + dialect.campaign(campaign.no()) + " AND";
    String ofClaims = "";
    if (user != null) {
      List<String> seqs =
          session.list(
              ("SELECT seq FROM doorbuster_claim" + dialect.using(ClaimTable.KEY_INDEX) + where)
                  + " user_id = ? AND (cancelled_at > 0 OR refunded IS NOT NULL) ORDER BY seq + 0 DESC LIMIT "
                  + CLAIMS_MAX,
              row -> Long.toString(row.number()),
              user);
      ofClaims = " AND claim_seq IN (" + (seqs.isEmpty() ? "0" : String.join(",", seqs)) + ")";
    }
    List<Event> events = new ArrayList<>();
    long before = query.after() == null ? campaign.version() + 1 : Listings.cursor(query);
    long started = session.ticker().nanos();
    while (before > 1
        && events.size() <= query.limit()
        && session.ticker().nanos() - started < Listings.SEARCH_NANOS) {
      long from = Math.max(1, campaign.gaps().previous(before) + 1 - Listings.WINDOW_SEQS);
      String window =
          " AND seq >= "
              + from
              + " AND seq < "
              + before
              + " ORDER BY seq DESC LIMIT "
              + (query.limit() + 1);
      events.addAll(
          RowChangeTable.where(session, campaign, " type IN (?, ?, ?)" + ofClaims + window, TYPES));
      List<Long> gifts =
          session.list(
              "SELECT seq FROM doorbuster_change"
                  + where
                  + (user == null ? " user_id <> ?" : " user_id = ?")
                  + window,
              Row::number,
              requireNonNullElse(user, ""));
      events.addAll(ChangeTable.events(session, campaign, gifts));
      before = from;
    }
    events.sort(Comparator.comparingLong(Event::seq).reversed());
    if (events.size() > query.limit()) {
      events.subList(query.limit(), events.size()).clear();
      before = events.get(events.size() - 1).seq();
    }
    return new Records.PageRecord<>(List.copyOf(events), before > 1 ? Long.toString(before) : null);
  }
}
