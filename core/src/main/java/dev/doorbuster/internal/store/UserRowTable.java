package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of users with totals are, so that no call reads a user's whole history. Any other
 * user has one basket at most, which the index of keys finds.
 */
final class UserRowTable {
  private static final int WINDOW_ROWS_MAX = 400;

  private UserRowTable() {}

  /** Loads the lookups of waiting entries, and returns their rows. */
  static List<LedgerRow> waitingEntries(Reading reading) throws SQLException {
    RowFilter forOne = RowFilter.pairs("user_id", "item_no");
    List<String> forAny = new ArrayList<>();
    Map<String, List<Long>> byUser = new HashMap<>();
    for (EnterCommand.Waiting lookup : reading.take(EnterCommand.Waiting.class)) {
      if (reading.hasTotals(lookup.user())) {
        reading
            .loaded()
            .put(lookup, byUser.computeIfAbsent(lookup.user(), user -> new ArrayList<>()));
        if (lookup.itemNo() == EnterCommand.Waiting.ANY) {
          forAny.add(lookup.user());
        } else {
          forOne.add(lookup.user(), lookup.itemNo());
        }
      }
    }
    List<Long> latest = new ArrayList<>();
    for (RowFilter filter : List.of(forOne, RowFilter.of("user_id", forAny))) {
      reading.query(
          "SELECT seq FROM doorbuster_user_entry", filter, row -> latest.add(row.number()));
    }
    List<LedgerRow> rows = ClaimTable.bySeq(reading.session(), reading.campaign(), latest);
    rows.removeIf(row -> !((EntryRow) row).entry().waiting());
    rows.forEach(row -> requireNonNull(byUser.get(row.user())).add(row.seq()));
    return rows;
  }

  /**
   * Returns a user's next rows, under the query's key if it has one, that pass a filter with these
   * parameters. They may be more than the query's limit.
   */
  static Page<LedgerRow> rows(
      Session session,
      Snapshot campaign,
      Query query,
      String user,
      String filter,
      List<Object> texts)
      throws SQLException {
    String ofUser = " WHERE " + session.dialect().campaign(campaign.no()) + " AND user_id = ?";
    long after = Listings.cursor(query);
    Search search = new Search(session, campaign, filter, texts, new ArrayList<>());
    // Adding 0 keeps the planner from walking the whole campaign in order.
    String later = "seq + 0 > " + after + " AND user_id = ?";
    String key = query.key();
    if (key != null) {
      search.add(ClaimTable.KEY_INDEX, later + " AND idem_key = ?", user, key);
      // Stand-in keys sort before every caller's.
      search.add(
          ClaimTable.KEY_INDEX, later + " AND idem_key < ? AND shared_key = ?", user, " ", key);
      return search.page(null);
    }
    if (session.number("SELECT COUNT(*) FROM doorbuster_user" + ofUser, user) == 0) {
      search.add(ClaimTable.KEY_INDEX, later, user);
      return search.page(null);
    }
    long started = session.ticker().nanos();
    for (int wanted = query.limit() + 1; ; wanted = Math.min(WINDOW_ROWS_MAX, 2 * wanted)) {
      int window = Math.min(WINDOW_ROWS_MAX, wanted);
      List<String> seqs =
          session.list(
              ("SELECT seq FROM doorbuster_user_row" + session.dialect().using(null) + ofUser)
                  + (" AND seq > " + after + " ORDER BY seq LIMIT " + window),
              row -> Long.toString(row.number()),
              user);
      if (!seqs.isEmpty()) {
        // Without the range, PostgreSQL may read the whole campaign for each page.
        search.add(
            null,
            ("seq BETWEEN " + seqs.get(0) + " AND " + seqs.get(seqs.size() - 1))
                + (" AND seq IN (" + String.join(",", seqs) + ")"));
      }
      if (seqs.size() < window) {
        return search.page(null);
      }
      after = Long.parseLong(seqs.get(window - 1));
      if (search.found.size() > query.limit()
          || session.ticker().nanos() - started > Listings.SEARCH_NANOS) {
        return search.page(Long.toString(after));
      }
    }
  }

  private record Search(
      Session session,
      Snapshot campaign,
      String filter,
      List<Object> texts,
      List<LedgerRow> found) {
    void add(@Nullable String index, String condition, Object... values) throws SQLException {
      session.query(
          ClaimTable.select(session, campaign, index) + " " + filter + " AND " + condition,
          row -> found.add(ClaimTable.row(campaign, row)),
          Stream.concat(texts.stream(), Stream.of(values)).toArray());
    }

    Page<LedgerRow> page(@Nullable String next) {
      found.sort(Comparator.comparingLong(LedgerRow::seq));
      return new Records.PageRecord<>(found, next);
    }
  }

  static void write(Writes writes, Diff diff, long id) {
    long no = diff.before().no();
    Rows rows = new Rows("doorbuster_user_row");
    Rows entries = new Rows("doorbuster_user_entry");
    for (Account account : diff.accounts()) {
      if (account.needsWriting()) {
        String user = account.user();
        account.seqs().values().forEach(seq -> rows.add(no).set("user_id", user).set("seq", seq));
        account
            .latestEntries()
            .forEach(
                (itemNo, seq) ->
                    entries.add(no).set("user_id", user).set("item_no", itemNo).set("seq", seq));
      }
    }
    writes.insert(rows);
    Dialect dialect = writes.dialect();
    writes.insert(
        entries,
        dialect.onDuplicate("campaign_no, user_id, item_no") + "seq = " + dialect.proposed("seq"));
  }
}
