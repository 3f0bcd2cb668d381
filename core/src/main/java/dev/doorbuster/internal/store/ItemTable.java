package dev.doorbuster.internal.store;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.WaitingCounts;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Write;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rows of items. */
final class ItemTable {
  static final String COLUMNS =
      "item_no, id, stock, name, user_limit, odds, held, sold, claims, details, written_off, waiting, removed, version";
  private static final String SELECT = "SELECT " + COLUMNS + " FROM doorbuster_item WHERE ";

  /** Up to this many items, a scan of them all is cheaper than asking which ones changed. */
  private static final int SCAN_ITEMS_MAX = 256;

  private ItemTable() {}

  static Items all(Session session, long campaignNo) throws SQLException {
    return Items.NONE.with(
        session.list(SELECT + session.dialect().campaign(campaignNo), ItemTable::item));
  }

  /** Returns the items of each of these campaigns that has any. */
  static Map<Long, List<ItemState>> all(Session session, List<Long> campaignNumbers)
      throws SQLException {
    Map<Long, List<ItemState>> items = new HashMap<>();
    int campaign = COLUMNS.split(",", -1).length + 1;
    session.queryEach(
        "SELECT " + COLUMNS + ", campaign_no FROM doorbuster_item WHERE",
        RowFilter.of("campaign_no", campaignNumbers),
        row -> items.computeIfAbsent(row.number(campaign), no -> new ArrayList<>()).add(item(row)));
    return items;
  }

  /** Brings the items of an earlier snapshot up to a version. */
  static Items catchUp(Session session, Snapshot base, long version) throws SQLException {
    Items items = base.items();
    String campaign = session.dialect().campaign(base.no());
    if (items.size() <= SCAN_ITEMS_MAX || version - base.version() > items.size() / 4) {
      return items.with(
          session.list(SELECT + campaign + " AND version > " + base.version(), ItemTable::item));
    }
    Set<Long> numbers = new HashSet<>();
    String since =
        session.dialect().using(null) + " WHERE " + campaign + " AND seq > " + base.version();
    Row.Handler add = row -> numbers.add(row.number(1));
    session.query("SELECT COALESCE(item_no, entry_item) FROM doorbuster_claim" + since, add);
    session.query("SELECT item_no FROM doorbuster_change" + since, add);
    session.query(
        "SELECT item_no, seq, sharers FROM doorbuster_claim_change" + since,
        row -> {
          add.accept(row);
          SharedChanges.parse(row.number(2), row.textOrNull(3))
              .forEach(sharer -> numbers.add((long) sharer.itemNo()));
        });
    List<ItemState> changed = new ArrayList<>();
    session.queryEach(
        SELECT + campaign + " AND",
        RowFilter.of("item_no", numbers),
        row -> changed.add(item(row)));
    return items.with(changed);
  }

  /** Returns the items up to a number, as they stood at an event that was stored without them. */
  static List<ItemState> asOf(Session session, Snapshot campaign, long seq, int upTo)
      throws SQLException {
    Map<Integer, String> past = new HashMap<>();
    session.query(
        "SELECT item_no, data FROM doorbuster_item_past WHERE "
            + session.dialect().campaign(campaign.no())
            + (" AND seq >= " + seq + " ORDER BY seq"),
        row -> past.putIfAbsent((int) row.number(1), row.text(2)));
    List<ItemState> items = new ArrayList<>(upTo);
    for (int no = 1; no <= upTo; no++) {
      String json = past.get(no);
      items.add(json == null ? campaign.items().get(no) : Codec.item(Codec.parse(json)));
    }
    items.removeIf(ItemState::removed);
    return items;
  }

  /** Reads {@link #COLUMNS}. */
  static ItemState item(Row row) throws SQLException {
    String details = row.textOrNull(10);
    return new ItemState(
        (int) row.number(1),
        Codec.spec(
            row.text(2),
            row.number(3),
            row.textOrNull(4),
            row.numberOrNull(5),
            row.numberOrNull(6),
            details == null || details.isEmpty() ? null : Codec.parse(details)),
        new ItemState.Counts(
            row.number(7),
            row.number(8),
            row.number(9),
            row.number(11),
            WaitingCounts.parse(row.textOrNull(12))),
        row.number(13) != 0,
        row.number(14));
  }

  /** Writes counts as guarded differences, with one statement for all that changed alike. */
  static void write(Writes writes, WorkingSet work) {
    Snapshot before = work.before();
    String campaign = writes.dialect().campaign(before.no());
    Rows added =
        new Rows(
            "doorbuster_item",
            "campaign_no",
            "item_no",
            "id",
            "name",
            "user_limit",
            "odds",
            "details",
            "stock",
            "held",
            "sold",
            "claims",
            "version");
    Map<String, List<Integer>> alike = new HashMap<>();
    List<ItemState> edited = new ArrayList<>();
    for (ItemState item : work.changedItems()) {
      ItemSpec spec = item.spec();
      if (item.no() > before.items().size()) {
        added.add(
            before.no(),
            item.no(),
            spec.id(),
            spec.name(),
            spec.userLimit(),
            Codec.odds(spec),
            Codec.details(spec),
            spec.stock(),
            0,
            0,
            0,
            item.version());
        continue;
      }
      ItemState old = before.items().get(item.no());
      alike
          .computeIfAbsent(countsUpdate(old, item, campaign), unused -> new ArrayList<>())
          .add(item.no());
      if (!spec.equals(old.spec())) {
        edited.add(item);
      }
    }
    writes.insert(added);
    alike.forEach(
        (update, numbers) -> writes.updateEach(update, RowFilter.of("item_no", numbers), "counts"));
    for (ItemState item : edited) {
      ItemSpec spec = item.spec();
      writes.update(
          new Write(
              ("UPDATE doorbuster_item SET name = ?, details = ?, user_limit = " + spec.userLimit())
                  + (", odds = "
                      + Codec.odds(spec)
                      + ", stock = "
                      + spec.stock()
                      + " WHERE "
                      + campaign)
                  + (" AND item_no = " + item.no() + " AND held + sold <= " + spec.stock()),
              1,
              "an item"),
          spec.name(),
          Codec.details(spec));
    }
    if (!work.pastItems().isEmpty()) {
      Rows past = new Rows("doorbuster_item_past", "campaign_no", "seq", "item_no", "data");
      work.pastItems()
          .forEach(
              kept ->
                  past.add(
                      before.no(),
                      kept.seq(),
                      kept.item().no(),
                      Codec.json(kept.item()).toString()));
      writes.insert(past);
    }
  }

  private static String countsUpdate(ItemState old, ItemState item, String campaign) {
    ItemState.Counts from = old.counts();
    ItemState.Counts to = item.counts();
    long held = to.held() - from.held();
    long sold = to.sold() - from.sold();
    return ("UPDATE doorbuster_item SET held = held + " + held + ", sold = sold + " + sold)
        + (", claims = claims + " + (to.claims() - from.claims()) + ", version = " + item.version())
        + (to.writtenOff() == from.writtenOff() ? "" : ", written_off = " + to.writtenOff())
        + (to.waiting().equals(from.waiting()) ? "" : ", waiting = '" + to.waiting().text() + "'")
        + (item.removed() ? ", removed = 1" : "")
        + (" WHERE " + campaign + " AND held + sold + " + (held + sold) + " <= stock AND");
  }
}
