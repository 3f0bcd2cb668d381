package dev.doorbuster.internal.store;

import dev.doorbuster.ClaimState;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.DraftRows;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.Loaded;
import dev.doorbuster.internal.rules.LoadedRows;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.Totals;
import dev.doorbuster.internal.rules.stock.Allowances;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the declared claims, draws and entries, with what their users have had. */
final class UserRows {
  private UserRows() {}

  static void read(Reading reading) throws SQLException {
    Needs needs = reading.needs();
    LoadedRows loaded = reading.loaded();
    if (needs.rows().isEmpty() && needs.holds().isEmpty() && needs.users().isEmpty()) {
      return;
    }
    Set<Long> seqs = new HashSet<>(needs.rows());
    seqs.addAll(needs.holds());
    List<LedgerRow> rows = reading.holds().read(reading.session(), reading.campaign(), seqs);
    addRelated(reading, rows);

    // Only a hold that has not run out can do without its user: no step on it moves units back.
    Set<String> users = new HashSet<>(needs.users());
    for (LedgerRow row : rows) {
      if (needs.rows().contains(row.seq())
          || !(row instanceof ClaimRow hold
              && hold.claim().asOf(reading.draft().now()).state() == ClaimState.HELD)) {
        users.add(row.user());
      }
    }
    users.removeIf(loaded::hasUser);
    Set<String> unknown = new HashSet<>(users);
    for (LedgerRow row : rows) {
      if (reading.holds().sole(row.seq())) {
        unknown.remove(row.user());
      }
    }
    Map<String, Totals> totals = UserTable.read(reading, unknown);
    totals.forEach((user, found) -> loaded.put(user, new Loaded.User(found, List.of())));
    users.removeAll(totals.keySet());

    // A user without totals has one basket at most, so one of its rows has brought them all.
    Set<String> unread = new HashSet<>(users);
    rows.forEach(row -> unread.remove(row.user()));
    rows.addAll(byKeyIndex(reading, RowFilter.of("user_id", unread)));
    rows.sort(Comparator.comparingLong(LedgerRow::seq));
    Map<String, List<LedgerRow>> byUser =
        users.isEmpty() ? Map.of() : rows.stream().collect(Collectors.groupingBy(LedgerRow::user));
    users.forEach(
        user -> loaded.put(user, new Loaded.User(null, byUser.getOrDefault(user, List.of()))));

    rows.addAll(underKeys(reading));
    // Holds expire in this order, whatever their source.
    rows.sort(Comparator.comparingLong(LedgerRow::seq));
    rows.forEach(row -> loaded.put(row.seq(), row));
    seqs.forEach(seq -> loaded.put(seq, null));
    if (Allowances.needReading(reading.draft())) {
      rows.forEach(row -> Allowances.declare(needs, reading.draft(), row));
    }
  }

  /** Of a user with totals, only the rows that were asked for are read. */
  private static List<LedgerRow> underKeys(Reading reading) throws SQLException {
    RowFilter keys = RowFilter.pairs("user_id", "idem_key");
    reading.take(DraftRows.UserKey.class).stream()
        .filter(key -> reading.hasTotals(key.user()))
        .forEach(key -> keys.add(key.user(), key.key()));
    List<LedgerRow> rows = byKeyIndex(reading, keys);
    rows.forEach(
        row ->
            reading
                .loaded()
                .put(new DraftRows.UserKey(row.user(), row.origin().rowKey()), row.seq()));

    rows.addAll(UserRowTable.waitingEntries(reading));
    addRelated(reading, rows);
    return rows;
  }

  private static List<LedgerRow> byKeyIndex(Reading reading, RowFilter filter) throws SQLException {
    List<LedgerRow> rows = new ArrayList<>();
    Session session = reading.session();
    session.queryEach(
        ClaimTable.select(session, reading.campaign(), ClaimTable.KEY_INDEX),
        filter,
        row -> rows.add(ClaimTable.row(reading.campaign(), row)));
    return rows;
  }

  private static void addRelated(Reading reading, List<LedgerRow> rows) throws SQLException {
    rows.addAll(ClaimTable.related(reading.session(), reading.campaign(), rows, reading.holds()));
  }
}
