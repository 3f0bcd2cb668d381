package dev.doorbuster.internal.store;

import dev.doorbuster.ItemSpec;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Keys;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Write;
import dev.doorbuster.internal.sql.Writes;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The rows of items. */
final class ItemTable {
  private static final String SELECT =
      "SELECT item_no, id, stock, name, user_limit, odds, held, sold, claims FROM doorbuster_item WHERE ";

  /** Up to this many items, a scan of them all is cheaper than asking which ones changed. */
  private static final int SCAN_ITEMS_MAX = 256;

  private record Delta(long held, long sold, long claims) {}

  private ItemTable() {}

  static Items all(Session session, long campaignNo) throws SQLException {
    return Items.NONE.with(
        session.list(SELECT + session.dialect().campaign(campaignNo), ItemTable::stock));
  }

  /** Brings the items of an earlier snapshot up to a version. */
  static Items catchUp(Session session, Snapshot base, long version) throws SQLException {
    Items items = base.items();
    String campaign = session.dialect().campaign(base.no());
    if (items.size() <= SCAN_ITEMS_MAX || version - base.version() > items.size() / 4) {
      return items.with(
          session.list(SELECT + campaign + " AND version > " + base.version(), ItemTable::stock));
    }
    StringJoiner tails = new StringJoiner(" UNION ");
    for (String table : List.of("claim", "claim_change", "change")) {
      tails.add(
          ("SELECT item_no FROM doorbuster_" + table + session.dialect().using(null))
              + (" WHERE " + campaign + " AND seq > " + base.version()));
    }
    List<ItemState> changed = new ArrayList<>();
    session.queryEach(
        SELECT + campaign + " AND",
        Keys.of("item_no", session.list(tails.toString(), row -> row.number(1))),
        row -> changed.add(stock(row)));
    return items.with(changed);
  }

  private static ItemState stock(Row row) throws SQLException {
    return new ItemState(
        (int) row.number(1),
        spec(
            row.text(2),
            row.number(3),
            row.textOrNull(4),
            row.numberOrNull(5),
            row.numberOrNull(6)),
        row.number(7),
        row.number(8),
        row.number(9));
  }

  static ItemSpec spec(
      String id, long stock, @Nullable String name, @Nullable Long userLimit, @Nullable Long odds) {
    return ItemSpec.of(id, stock)
        .withName(name)
        .withUserLimit(userLimit)
        .withProbability(odds == null ? null : BigDecimal.valueOf(odds, 9));
  }

  static @Nullable Long odds(ItemSpec spec) {
    return spec.probability() == null ? null : Long.valueOf(ItemState.odds(spec));
  }

  /** Writes counts as guarded differences, with one statement for all that changed alike. */
  static void write(Writes writes, WorkingSet work, long version) {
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
            "stock",
            "held",
            "sold",
            "claims",
            "version");
    Map<Delta, List<Integer>> alike = new HashMap<>();
    List<ItemState> edited = new ArrayList<>();
    for (ItemState stock : work.changedStocks()) {
      ItemSpec spec = stock.spec();
      if (stock.no() > before.items().size()) {
        added.add(
            before.no(),
            stock.no(),
            spec.id(),
            spec.name(),
            spec.userLimit(),
            odds(spec),
            spec.stock(),
            0,
            0,
            0,
            version);
        continue;
      }
      ItemState old = before.items().get(stock.no());
      Delta delta =
          new Delta(
              stock.held() - old.held(), stock.sold() - old.sold(), stock.claims() - old.claims());
      alike.computeIfAbsent(delta, unused -> new ArrayList<>()).add(stock.no());
      if (!spec.equals(old.spec())) {
        edited.add(stock);
      }
    }
    writes.insert(added);
    for (Map.Entry<Delta, List<Integer>> group : alike.entrySet()) {
      Delta delta = group.getKey();
      writes.updateEach(
          ("UPDATE doorbuster_item SET held = held + " + delta.held)
              + (", sold = sold + " + delta.sold + ", claims = claims + " + delta.claims)
              + (", version = " + version + " WHERE " + campaign)
              + (" AND held + sold + " + (delta.held + delta.sold) + " <= stock AND"),
          Keys.of("item_no", group.getValue()),
          "counts");
    }
    for (ItemState stock : edited) {
      ItemSpec spec = stock.spec();
      writes.update(
          new Write(
              ("UPDATE doorbuster_item SET name = ?, user_limit = " + spec.userLimit())
                  + (", odds = " + odds(spec) + ", stock = " + spec.stock() + " WHERE " + campaign)
                  + (" AND item_no = " + stock.no() + " AND held + sold <= " + spec.stock()),
              1,
              "an item"),
          spec.name());
    }
  }
}
