package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Keys;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Loads into a working set the rows that commands and due work need, and no others. */
public final class WorkingSetReader {
  /** Keeps a transaction short when many holds run out together. */
  private static final int EXPIRIES_MAX = 500;

  private record Hold(long expiresAt, long seq) {}

  private final Session session;
  private final WorkingSet work;
  private final Snapshot campaign;

  public WorkingSetReader(Session session, WorkingSet work) {
    this.session = session;
    this.work = work;
    this.campaign = work.before();
  }

  Session session() {
    return session;
  }

  public void read(Needs needs) throws SQLException {
    if (!needs.rows().isEmpty() || !needs.users().isEmpty()) {
      readUsersAndRows(needs);
    }
    if (!needs.changes().isEmpty()) {
      Keys keys = Keys.pairs("user_id", "idem_key");
      needs.changes().forEach(change -> keys.add(change.user(), change.key()));
      session.queryEach(
          ChangeTable.select(session, campaign, ChangeTable.KEY_INDEX),
          keys,
          row ->
              work.load(
                  row.text(7), ChangeTable.key(row), ChangeTable.event(campaign, row).data()));
    }
    if (!needs.subscriptions().isEmpty()) {
      session.query(
          "SELECT name, seq FROM doorbuster_cursor WHERE "
              + session.dialect().campaign(campaign.no()),
          row -> work.loadCursor(row.text(1), row.number(2)));
    }
  }

  void readDueHolds() throws SQLException {
    // The lower bound steps over deleted rows that the database has not cleared away yet.
    List<Hold> holds =
        session.list(
            ("SELECT expires_at, seq FROM doorbuster_hold WHERE "
                    + session.dialect().campaign(campaign.no()))
                + (" AND expires_at >= " + campaign.nextExpiry())
                + (" ORDER BY expires_at, seq LIMIT " + (EXPIRIES_MAX + 1)),
            row -> new Hold(row.number(1), row.number(2)));
    Needs needs = new Needs(user -> true);
    int due = 0;
    while (due < Math.min(holds.size(), EXPIRIES_MAX) && holds.get(due).expiresAt <= work.now()) {
      needs.row(holds.get(due++).seq);
    }
    work.loadNextExpiry(due < holds.size() ? holds.get(due).expiresAt : Snapshot.NEVER);
    read(needs);
  }

  private void readUsersAndRows(Needs needs) throws SQLException {
    List<ClaimRow> named = ClaimTable.bySeq(session, campaign, needs.rows());
    Set<String> users = new HashSet<>(needs.users());
    named.forEach(row -> users.add(row.user()));
    users.removeIf(work::knows);
    UserTable.read(session, work, users);
    named.forEach(work::load);
    // A user without totals has one row at most. Of the others' many, only the key's own matters.
    List<String> light =
        needs.users().stream().filter(user -> !work.account(user).stored()).toList();
    Keys keys = Keys.pairs("user_id", "idem_key");
    for (Needs.UserKey key : needs.keys()) {
      if (work.account(key.user()).stored()) {
        keys.add(key.user(), key.key());
      }
    }
    String select = ClaimTable.select(session, campaign, ClaimTable.KEY_INDEX);
    Row.Handler enter = row -> work.load(ClaimTable.entry(campaign, row));
    session.queryEach(select, Keys.of("user_id", light), enter);
    session.queryEach(select, keys, enter);
    if (campaign.items().anyUserLimit()) {
      users.removeIf(user -> !work.account(user).stored());
      UserTable.readItemUnits(session, work, Keys.of("user_id", users));
    }
  }
}
