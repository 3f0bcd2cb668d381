package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Command;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Keys;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Enters in a book all that a batch of commands can depend on, and nothing else. */
public final class WorkingSetReader {
  /** Keeps a transaction short when many holds run out together. */
  private static final int EXPIRIES_MAX = 500;

  private record Hold(long expiresAt, long seq) {}

  private final Session session;
  private final WorkingSet work;
  private final Snapshot campaign;
  private final Set<Long> seqs = new HashSet<>();
  private final Set<String> users = new HashSet<>();
  private final List<Command.Purchase> purchases = new ArrayList<>();
  private final Keys keyedChanges = Keys.pairs("user_id", "idem_key");

  private WorkingSetReader(Session session, WorkingSet work) {
    this.session = session;
    this.work = work;
    this.campaign = work.before();
  }

  /**
   * Reads for a batch, and writes into the book what time has brought about.
   *
   * @param mayHaveRows false only for a user who is known to have nothing in the campaign
   */
  public static void read(
      Session session, WorkingSet work, List<Command> commands, Predicate<String> mayHaveRows)
      throws SQLException {
    WorkingSetReader reader = new WorkingSetReader(session, work);
    for (Command command : commands) {
      reader.note(command, mayHaveRows);
    }
    if (work.before().nextExpiry() <= work.now()) {
      reader.noteDueHolds();
    }
    if (!reader.seqs.isEmpty() || !reader.users.isEmpty()) {
      reader.readUsersAndClaims();
    }
    reader.readKeyedChanges();
    work.passTime();
    if (commands.get(0) instanceof Command.Delete) {
      reader.readLaggingSubscription();
    }
  }

  /** Reads one user's standing. */
  public static void readUser(Session session, WorkingSet work, String user) throws SQLException {
    WorkingSetReader reader = new WorkingSetReader(session, work);
    reader.users.add(user);
    reader.readUsersAndClaims();
  }

  private void note(Command command, Predicate<String> mayHaveRows) {
    if (command instanceof Command.Purchase purchase) {
      if (mayHaveRows.test(purchase.user())) {
        users.add(purchase.user());
        purchases.add(purchase);
      }
    } else if (command instanceof Command.Confirm confirm) {
      seqs.add(ClaimRecord.seqOf(confirm.request().claim()));
    } else if (command instanceof Command.Cancel cancel) {
      seqs.add(ClaimRecord.seqOf(cancel.request().claim()));
    } else if (command instanceof Command.Give give) {
      users.add(give.user());
      keyedChanges.add(give.user(), give.key());
    } else if (command instanceof Command.Adjust adjust) {
      keyedChanges.add("", adjust.request().key());
    }
  }

  private void noteDueHolds() throws SQLException {
    // The lower bound steps over deleted rows that the database has not cleared away yet.
    List<Hold> holds =
        session.list(
            ("SELECT expires_at, seq FROM doorbuster_hold WHERE "
                    + session.dialect().campaign(campaign.no()))
                + (" AND expires_at >= " + campaign.nextExpiry())
                + (" ORDER BY expires_at, seq LIMIT " + (EXPIRIES_MAX + 1)),
            row -> new Hold(row.number(1), row.number(2)));
    int due = 0;
    while (due < Math.min(holds.size(), EXPIRIES_MAX) && holds.get(due).expiresAt <= work.now()) {
      seqs.add(holds.get(due++).seq);
    }
    work.loadNextExpiry(due < holds.size() ? holds.get(due).expiresAt : Snapshot.NEVER);
  }

  private void readUsersAndClaims() throws SQLException {
    List<ClaimRow> named = ClaimTable.bySeq(session, campaign, seqs);
    Set<String> all = new HashSet<>(users);
    named.forEach(entry -> all.add(entry.user()));
    UserTable.read(session, work, all);
    named.forEach(work::load);

    // A user without totals has one row at most. Of the others' many, only the key's own matters.
    List<String> light = users.stream().filter(user -> !work.account(user).stored()).toList();
    Keys keys = Keys.pairs("user_id", "idem_key");
    for (Command.Purchase purchase : purchases) {
      if (work.account(purchase.user()).stored()) {
        keys.add(purchase.user(), purchase.key());
      }
    }
    String select = ClaimTable.select(session, campaign, ClaimTable.KEY_INDEX);
    Row.Handler enter = row -> work.load(ClaimTable.entry(campaign, row));
    session.queryEach(select, Keys.of("user_id", light), enter);
    session.queryEach(select, keys, enter);

    if (campaign.items().anyUserLimit()) {
      readItemUnits(named);
    }
  }

  private void readItemUnits(List<ClaimRow> named) throws SQLException {
    Set<String> drawing = new HashSet<>();
    Set<Map.Entry<String, Integer>> wanted = new HashSet<>();
    for (Command.Purchase purchase : purchases) {
      if (purchase instanceof Command.Buy buy) {
        ItemState stock = campaign.items().find(buy.request().item());
        if (stock != null) {
          wanted.add(Map.entry(buy.user(), stock.no()));
        }
      } else if (work.account(purchase.user()).stored()) {
        drawing.add(purchase.user());
      }
    }
    for (ClaimRow entry : named) {
      ClaimRecord claim = entry.claim();
      if (claim != null) {
        wanted.add(Map.entry(claim.user(), claim.itemNo()));
      }
    }
    Keys pairs = Keys.pairs("user_id", "item_no");
    for (Map.Entry<String, Integer> pair : wanted) {
      if (work.account(pair.getKey()).stored()
          && !drawing.contains(pair.getKey())
          && campaign.items().get(pair.getValue()).spec().userLimit() != null) {
        pairs.add(pair.getKey(), pair.getValue());
      }
    }
    UserTable.readItemUnits(session, work, pairs);
    UserTable.readItemUnits(session, work, Keys.of("user_id", drawing));
  }

  private void readKeyedChanges() throws SQLException {
    if (keyedChanges.size() > 0) {
      session.queryEach(
          ChangeTable.select(session, campaign, ChangeTable.KEY_INDEX),
          keyedChanges,
          row ->
              work.load(
                  row.text(7), ChangeTable.key(row), ChangeTable.event(campaign, row).data()));
    }
  }

  private void readLaggingSubscription() throws SQLException {
    String name =
        session.one(
            "SELECT s.name FROM doorbuster_subscription s LEFT JOIN doorbuster_cursor k"
                + (" ON k.name = s.name AND k.campaign_no = " + campaign.no())
                + (" WHERE COALESCE(k.seq, 0) < " + work.after().version() + " LIMIT 1"),
            row -> row.text(1));
    if (name != null) {
      work.loadLagging(name);
    }
  }
}
