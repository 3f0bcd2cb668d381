package dev.doorbuster.internal.store;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.WaitingCounts;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Write;
import dev.doorbuster.internal.sql.Writes;
import dev.doorbuster.internal.store.events.EventIndex;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The rows of items. */
final class ItemTable {
  private static final int STOCKS_MAX = 100;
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

    session.queryEach(
        "SELECT " + COLUMNS + ", campaign_no FROM doorbuster_item WHERE",
        RowFilter.of("campaign_no", campaignNumbers),
        row ->
            items
                .computeIfAbsent(row.number("campaign_no"), no -> new ArrayList<>())
                .add(item(row)));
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
    Set<Long> numbers = EventIndex.itemsChangedSince(session, base);
    List<ItemState> changed = new ArrayList<>();
    session.queryEach(
        SELECT + campaign + " AND",
        RowFilter.of("item_no", numbers),
        row -> changed.add(item(row)));
    return items.with(changed);
  }

  /** Reads {@link #COLUMNS}. */
  static ItemState item(Row row) throws SQLException {
    String details = row.textOrNull("details");
    return new ItemState(
        (int) row.number("item_no"),
        Codec.spec(
            row.text("id"),
            row.number("stock"),
            row.textOrNull("name"),
            row.numberOrNull("user_limit"),
            row.numberOrNull("odds"),
            details == null || details.isEmpty() ? null : Codec.parse(details)),
        new ItemState.Counts(
            row.number("held"),
            row.number("sold"),
            row.number("claims"),
            row.number("written_off"),
            WaitingCounts.parse(row.textOrNull("waiting"))),
        row.number("removed") != 0,
        row.number("version"));
  }

  /** Writes counts as guarded differences, with one statement for all that changed alike. */
  static void write(Writes writes, Diff diff, long id) {
    Snapshot before = diff.before();
    String campaign = writes.dialect().campaign(before.no());
    Rows added = new Rows("doorbuster_item");
    Map<String, List<Integer>> alike = new HashMap<>();
    List<ItemState> edited = new ArrayList<>();
    List<ItemState> adjusted = new ArrayList<>();
    Map<Integer, String> stateCounts = StateCount.assignments(diff);
    for (ItemState item : diff.items()) {
      ItemSpec spec = item.spec();
      if (item.no() > before.items().size()) {
        added
            .add(before.no())
            .set("item_no", item.no())
            .set("id", spec.id())
            .set("name", spec.name())
            .set("user_limit", spec.userLimit())
            .set("odds", Codec.odds(spec))
            .set("details", Codec.details(spec))
            .set("stock", spec.stock())
            .set("held", 0)
            .set("sold", 0)
            .set("claims", 0)
            .set("version", item.version());
        continue;
      }
      ItemState old = before.items().get(item.no());
      String forReport =
          stateCounts.getOrDefault(item.no(), "")
              + (item.soldOut() && !old.soldOut()
                  ? ", sold_out_at = COALESCE(sold_out_at, " + diff.now() + ")"
                  : "");
      alike
          .computeIfAbsent(
              countsUpdate(old, item, forReport, campaign), unused -> new ArrayList<>())
          .add(item.no());
      if (!spec.equals(old.spec())) {
        (spec.equals(old.spec().withStock(spec.stock())) ? adjusted : edited).add(item);
      }
    }
    writes.insert(added);
    alike.forEach(
        (update, numbers) -> writes.updateEach(update, RowFilter.of("item_no", numbers), "counts"));
    for (int from = 0; from < adjusted.size(); from += STOCKS_MAX) {
      writes.update(
          stockUpdate(
              adjusted.subList(from, Math.min(adjusted.size(), from + STOCKS_MAX)), campaign));
    }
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
  }

  /** One statement for many, since buyers wait for the lock during each round trip. */
  private static Write stockUpdate(List<ItemState> items, String campaign) {
    String stock =
        items.stream()
            .map(item -> " WHEN " + item.no() + " THEN " + item.spec().stock())
            .collect(Collectors.joining("", "CASE item_no", " END"));
    String numbers =
        items.stream().map(item -> Integer.toString(item.no())).collect(Collectors.joining(", "));
    return new Write(
        ("UPDATE doorbuster_item SET stock = " + stock + " WHERE " + campaign)
            + (" AND item_no IN (" + numbers + ") AND held + sold <= " + stock),
        items.size(),
        "stocks");
  }

  private static String countsUpdate(ItemState old, ItemState item, String more, String campaign) {
    ItemState.Counts from = old.counts();
    ItemState.Counts to = item.counts();
    long held = to.held() - from.held();
    long sold = to.sold() - from.sold();
    return ("UPDATE doorbuster_item SET held = held + " + held + ", sold = sold + " + sold)
        + (", claims = claims + " + (to.claims() - from.claims()) + ", version = " + item.version())
        + (to.writtenOff() == from.writtenOff() ? "" : ", written_off = " + to.writtenOff())
        + (to.waiting().equals(from.waiting()) ? "" : ", waiting = '" + to.waiting().text() + "'")
        + (item.removed() ? ", removed = 1" : "")
        + more
        + (" WHERE " + campaign + " AND held + sold + " + (held + sold) + " <= stock AND");
  }
}
