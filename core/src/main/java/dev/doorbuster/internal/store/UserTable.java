package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.internal.rules.Account;
import dev.doorbuster.internal.rules.Totals;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The totals of users who have more than one row or basket, or were given chances. */
final class UserTable {
  private static final List<String> TOTALS =
      List.of("units", "draws", "regular_draws", "epoch_day", "day_draws", "given_left", "misses");

  private UserTable() {}

  /**
   * Nodes of format 1 keep no misses, which matter only on a wheel where all their draws were
   * blank.
   */
  static void read(Session session, WorkingSet work, Collection<String> users) throws SQLException {
    session.queryEach(
        ("SELECT user_id, " + String.join(", ", TOTALS) + " FROM doorbuster_user WHERE ")
            + (session.dialect().campaign(work.before().no()) + " AND"),
        RowFilter.of("user_id", users),
        row ->
            work.load(
                row.text(1),
                new Totals(
                    row.number(2),
                    row.number(3),
                    row.number(4),
                    row.number(5),
                    row.number(6),
                    row.number(7),
                    requireNonNullElse(row.numberOrNull(8), row.number(3)))));
  }

  static void readItemUnits(Session session, WorkingSet work, RowFilter keys) throws SQLException {
    session.queryEach(
        "SELECT user_id, item_no, units FROM doorbuster_user_item WHERE "
            + (session.dialect().campaign(work.before().no()) + " AND"),
        keys,
        row -> work.account(row.text(1)).load((int) row.number(2), row.number(3)));
  }

  static void write(Writes writes, WorkingSet work) {
    work.accounts().stream()
        .filter(Account::needsWriting)
        .collect(Collectors.groupingBy(Account::stored))
        .forEach((stored, accounts) -> write(writes, work.before().no(), accounts, stored));
  }

  /** Users who have no totals yet get plain inserts, which can be sent in bulk. */
  private static void write(Writes writes, long no, List<Account> accounts, boolean stored) {
    Rows users =
        new Rows(
            "doorbuster_user",
            Stream.concat(Stream.of("campaign_no", "user_id"), TOTALS.stream())
                .toArray(String[]::new));
    Rows items = new Rows("doorbuster_user_item", "campaign_no", "user_id", "item_no", "units");
    for (Account account : accounts) {
      Totals totals = account.totals();
      if (account.totalsChanged()) {
        users.add(
            no,
            account.user(),
            totals.units(),
            totals.draws(),
            totals.regularDraws(),
            totals.epochDay(),
            totals.dayDraws(),
            totals.givenLeft(),
            totals.misses());
      }
      account
          .moreItemUnits()
          .forEach(
              (itemNo, units) -> {
                if (units != 0) {
                  items.add(no, account.user(), itemNo, units);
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
    writes.insert(
        items,
        dialect.onDuplicate("campaign_no, user_id, item_no")
            + ("units = doorbuster_user_item.units + " + dialect.proposed("units")));
  }
}
