package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Totals;
import dev.doorbuster.internal.rules.stock.Allowance;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The totals of users who have more than one row or basket, or were given chances. */
final class UserTable {
  private static final List<String> TOTALS =
      List.of("units", "draws", "regular_draws", "epoch_day", "day_draws", "given_left", "misses");
  private static final String SELECT =
      "SELECT user_id, " + String.join(", ", TOTALS) + " FROM doorbuster_user";

  private UserTable() {}

  /** Returns the totals of those users who have any. */
  static Map<String, Totals> read(Reading reading, Collection<String> users) throws SQLException {
    Map<String, Totals> found = new HashMap<>();
    reading.query(
        SELECT,
        RowFilter.of("user_id", users),
        row ->
            found.put(
                row.text("user_id"),
                new Totals(
                    row.number("units"),
                    row.number("draws"),
                    row.number("regular_draws"),
                    row.number("epoch_day"),
                    row.number("day_draws"),
                    row.number("given_left"),
                    row.number("misses"))));
    return found;
  }

  static void readItemUnits(Reading reading) throws SQLException {
    RowFilter ofOne = RowFilter.pairs("user_id", "item_no");
    Map<String, Map<Integer, Long>> units = new HashMap<>();
    List<String> ofAll = new ArrayList<>();
    for (Allowance.ItemUnits lookup : reading.take(Allowance.ItemUnits.class)) {
      if (reading.hasTotals(lookup.user())) {
        reading.loaded().put(lookup, units.computeIfAbsent(lookup.user(), user -> new HashMap<>()));
        if (lookup.itemNo() == Allowance.ItemUnits.ALL) {
          ofAll.add(lookup.user());
        } else {
          ofOne.add(lookup.user(), lookup.itemNo());
        }
      }
    }
    for (RowFilter filter : List.of(ofOne, RowFilter.of("user_id", ofAll))) {
      reading.query(
          "SELECT user_id, item_no, units FROM doorbuster_user_item",
          filter,
          row ->
              requireNonNull(units.get(row.text("user_id")))
                  .put((int) row.number("item_no"), row.number("units")));
    }
  }

  static void write(Writes writes, Diff diff, long id) {
    diff.accounts().stream()
        .filter(Account::needsWriting)
        .collect(Collectors.groupingBy(Account::stored))
        .forEach((stored, accounts) -> write(writes, diff.before().no(), accounts, stored));
  }

  /** Users who have no totals yet get plain inserts, which can be sent in bulk. */
  private static void write(Writes writes, long no, List<Account> accounts, boolean stored) {
    Rows users = new Rows("doorbuster_user");
    Rows items = new Rows("doorbuster_user_item");
    for (Account account : accounts) {
      Totals totals = account.totals();
      if (account.totalsChanged()) {
        users
            .add(no)
            .set("user_id", account.user())
            .set("units", totals.units())
            .set("draws", totals.draws())
            .set("regular_draws", totals.regularDraws())
            .set("epoch_day", totals.epochDay())
            .set("day_draws", totals.dayDraws())
            .set("given_left", totals.givenLeft())
            .set("misses", totals.misses());
      }
      account
          .moreItemUnits()
          .forEach(
              (itemNo, units) -> {
                if (units != 0) {
                  items
                      .add(no)
                      .set("user_id", account.user())
                      .set("item_no", itemNo)
                      .set("units", units);
                }
              });
    }
    if (!stored) {
      writes.insert(users);
      writes.insert(items);
      return;
    }
    Dialect dialect = writes.dialect();
    StringJoiner replace = new StringJoiner(", ", dialect.onDuplicate("campaign_no, user_id"), "");
    TOTALS.forEach(column -> replace.add(column + " = " + dialect.proposed(column)));
    writes.insert(users, replace.toString());
    writes.insertOrAdd(items, "campaign_no, user_id, item_no", "units");
  }
}
