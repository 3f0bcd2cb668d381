package dev.doorbuster.internal.store;

import dev.doorbuster.ClaimState;
import dev.doorbuster.EntryState;
import dev.doorbuster.Limit;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.CounterKey;
import dev.doorbuster.internal.rules.Counters;
import dev.doorbuster.internal.rules.Holder;
import dev.doorbuster.internal.rules.Line;
import dev.doorbuster.internal.rules.Needs;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Loads into a working set the rows that commands and due work need, and no others. It can read
 * more than once, and never loads over what the rules have changed since.
 */
public final class WorkingSetReader {
  private final Session session;
  private final WorkingSet work;
  private final Snapshot campaign;
  private final RecentHolds holds;

  public WorkingSetReader(Session session, WorkingSet work) {
    this(session, work, new RecentHolds());
  }

  public WorkingSetReader(Session session, WorkingSet work, RecentHolds holds) {
    this.session = session;
    this.holds = holds;
    this.work = work;
    this.campaign = work.before();
  }

  Session session() {
    return session;
  }

  public void read(Needs needs) throws SQLException {
    int known = work.read().size();
    if (!needs.rows().isEmpty() || !needs.holds().isEmpty() || !needs.users().isEmpty()) {
      readUsersAndRows(needs);
    }
    if (campaign.items().anyUserLimit() || !campaign.settings().limits().isEmpty()) {
      readCounters(needs, work.read().subList(known, work.read().size()));
    }
    if (!needs.changes().isEmpty()) {
      RowFilter keys = RowFilter.pairs("user_id", "idem_key");
      needs.changes().forEach(change -> keys.add(change.user(), change.key()));
      ChangeTable.events(
          session,
          campaign,
          ChangeTable.KEY_INDEX,
          keys,
          (row, event) -> work.load(row.user(), row.key(), event.data()));
    }
    if (!needs.refunds().isEmpty()) {
      RowFilter keys = RowFilter.pairs("claim_seq", "idem_key");
      needs.refunds().forEach(refund -> keys.add(refund.claimSeq(), refund.key()));
      session.queryEach(
          "SELECT claim_seq, idem_key, units FROM doorbuster_refund" + where() + " AND",
          keys,
          row -> work.loadRefund(row.number(1), row.text(2), ChangeTable.refund(row.number(3))));
    }
    List<String> subscriptions = needs.subscriptions();
    if (subscriptions != null) {
      Map<String, Long> cursors = new TreeMap<>();
      subscriptions.forEach(name -> cursors.put(name, 0L));
      session.query(
          "SELECT name, seq FROM doorbuster_cursor" + where(),
          row -> cursors.replace(row.text(1), row.number(2)));
      work.loadCursors(cursors);
    }
  }

  void readRows(Collection<Long> seqs) throws SQLException {
    Needs needs = new Needs(user -> true);
    seqs.forEach(needs::row);
    read(needs);
  }

  private void readUsersAndRows(Needs needs) throws SQLException {
    Set<Long> seqs = new HashSet<>(needs.rows());
    seqs.addAll(needs.holds());
    List<ClaimRow> rows = holds.read(session, campaign, seqs);
    Set<String> users = new HashSet<>(needs.users());
    for (ClaimRow row : rows) {
      ClaimRecord claim = row.claim();
      if (needs.rows().contains(row.seq())
          || claim == null
          || claim.asOf(work.now()).state() != ClaimState.HELD) {
        users.add(row.user());
      }
    }
    users.removeIf(work::knows);
    UserTable.read(session, work, users);
    users.forEach(work::account);
    // A user without totals has one basket at most. Of the others' rows, only those asked for
    // matter.
    List<String> light = needs.users().stream().filter(user -> !stored(user)).toList();
    RowFilter keys = RowFilter.pairs("user_id", "idem_key");
    needs.keys().stream()
        .filter(key -> stored(key.user()))
        .forEach(key -> keys.add(key.user(), key.key()));
    RowFilter waiting = RowFilter.pairs("user_id", "entry_item");
    needs.waitingEntries().stream()
        .filter(entry -> stored(entry.user()))
        .forEach(entry -> waiting.add(entry.user(), entry.item().no()));
    String select = ClaimTable.select(session, campaign, ClaimTable.KEY_INDEX);
    Row.Handler keep = row -> rows.add(ClaimTable.row(campaign, row));
    session.queryEach(select, RowFilter.of("user_id", light), keep);
    session.queryEach(select, keys, keep);
    session.queryEach(
        select + " entry_state = " + ClaimTable.code(EntryState.WAITING) + " AND", waiting, keep);
    rows.addAll(ClaimTable.related(session, campaign, rows, holds));
    // Holds expire in this order, whatever their source.
    rows.sort(Comparator.comparingLong(ClaimRow::seq));
    rows.forEach(row -> work.load(row, work.knows(row.user())));
  }

  /** Reads what was asked for, and what the rows that may take units would be held to. */
  private void readCounters(Needs needs, List<ClaimRow> rows) throws SQLException {
    Counters counters = work.counters();
    List<Counters.Allowance> wanted = new ArrayList<>();
    for (Needs.Demand demand : needs.allowances()) {
      Holder holder = counters.holder(demand.user(), demand.identities());
      wanted.addAll(counters.allowances(holder, demand.item()));
      if (Line.exists(campaign.settings())) {
        wanted.addAll(counters.waitingAllowances(holder, demand.item()));
      }
    }
    for (String user : needs.allAllowances()) {
      for (Limit limit : campaign.settings().limits()) {
        wanted.add(
            counters.allowance(
                new Holder(user, Map.of()), limit, limit.daily() ? work.today() : 0));
      }
    }
    for (ClaimRow row : rows) {
      ClaimRecord claim = row.claim();
      EntryRecord entry = row.entry();
      if (claim != null && claim.asOf(work.now()).state() == ClaimState.EXPIRED) {
        wanted.addAll(counters.allowances(row.holder(), work.item(claim.itemNo())));
      } else if (entry != null && entry.waiting()) {
        wanted.addAll(counters.allowances(row.holder(), work.item(entry.itemNo())));
      }
    }
    Set<CounterKey> keys =
        wanted.stream().map(Counters.Allowance::counter).collect(Collectors.toSet());
    RowFilter ofItems = RowFilter.pairs("user_id", "item_no");
    keys.stream()
        .filter(key -> key.scope() < 0 && stored(key.identity()))
        .forEach(key -> ofItems.add(key.identity(), -key.scope()));
    UserTable.readItemUnits(session, work, ofItems);
    if (campaign.items().anyUserLimit()) {
      UserTable.readItemUnits(
          session,
          work,
          RowFilter.of("user_id", needs.allAllowances().stream().filter(this::stored).toList()));
    }
    CounterTable.read(session, work, keys.stream().filter(key -> !key.ofAccount()).toList());
  }

  private boolean stored(String user) {
    return work.account(user).stored();
  }

  private String where() {
    return " WHERE " + session.dialect().campaign(campaign.no());
  }
}
