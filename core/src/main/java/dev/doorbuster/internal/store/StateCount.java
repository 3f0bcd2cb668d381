package dev.doorbuster.internal.store;

import dev.doorbuster.ClaimState;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.sql.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The columns of an item that count its claims and units by state. No rule reads them: they follow
 * from the rows that a transaction writes, so that a report need not count those.
 */
@SuppressWarnings("EnumOrdinal") // The numbers never leave this class.
enum StateCount {
  HELD_CLAIMS("CASE WHEN state = 0 THEN 1 END"),
  CONFIRMED_CLAIMS("CASE WHEN state = 1 THEN 1 END"),
  EXPIRED_CLAIMS("CASE WHEN state = 2 THEN 1 END"),
  CANCELLED_CLAIMS("CASE WHEN state = 3 THEN 1 END"),
  EXPIRED_UNITS("CASE WHEN state = 2 THEN quantity END"),
  CANCELLED_UNITS(
      "CASE WHEN state = 3 AND expires_at > 0 AND COALESCE(confirmed_at, 0) = 0 THEN quantity END"),
  REFUNDED_UNITS(
      "CASE WHEN state = 3 AND (expires_at IS NULL OR confirmed_at > 0) THEN quantity"
          + " ELSE refunded END");

  static final List<StateCount> ALL = List.of(values());
  static final String COLUMNS =
      ALL.stream().map(count -> count.column).collect(Collectors.joining(", "));

  /** Sums the same columns up from the rows of claims. */
  static final String RECOUNTED =
      ALL.stream()
          .map(count -> "SUM(" + count.ofRow + ") AS " + count.column)
          .collect(Collectors.joining(", "));

  final String column = name().toLowerCase(Locale.ROOT);
  private final String ofRow;

  StateCount(String ofRow) {
    this.ofRow = ofRow;
  }

  static List<Long> read(Row row) throws SQLException {
    List<Long> counts = new ArrayList<>();
    for (StateCount count : ALL) {
      counts.add(row.number(count.column));
    }
    return counts;
  }

  /** Returns what a diff adds to the SET clause of each item, by the item's number. */
  static Map<Integer, String> assignments(Diff diff) {
    Map<Integer, long[]> changes = new HashMap<>();
    diff.made().forEach(row -> add(changes, row, 1));
    for (Diff.Update update : diff.updates()) {
      add(changes, update.from(), -1);
      add(changes, update.to(), 1);
    }
    Map<Integer, String> assignments = new HashMap<>();
    changes.forEach((item, change) -> assignments.put(item, assignments(change)));
    return assignments;
  }

  private static String assignments(long[] change) {
    StringBuilder sql = new StringBuilder();
    for (StateCount count : ALL) {
      if (change[count.ordinal()] != 0) {
        sql.append(", " + count.column + " = " + count.column + " + " + change[count.ordinal()]);
      }
    }
    return sql.toString();
  }

  private static void add(Map<Integer, long[]> changes, LedgerRow row, int sign) {
    if (row instanceof ClaimRow claimed) {
      ClaimRecord claim = claimed.claim();
      long[] change = changes.computeIfAbsent(claim.itemNo(), unused -> new long[ALL.size()]);
      change[claimsIn(claim.state()).ordinal()] += sign;
      change[REFUNDED_UNITS.ordinal()] += (long) sign * claim.refunded();
      StateCount lapsed = claim.state() == ClaimState.EXPIRED ? EXPIRED_UNITS : CANCELLED_UNITS;
      change[lapsed.ordinal()] +=
          (long) sign * (claim.quantity() - claim.units() - claim.refunded());
    }
  }

  private static StateCount claimsIn(ClaimState state) {
    return switch (state) {
      case HELD -> HELD_CLAIMS;
      case CONFIRMED -> CONFIRMED_CLAIMS;
      case EXPIRED -> EXPIRED_CLAIMS;
      case CANCELLED -> CANCELLED_CLAIMS;
    };
  }
}
