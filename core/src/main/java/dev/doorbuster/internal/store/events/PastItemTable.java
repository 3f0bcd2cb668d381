package dev.doorbuster.internal.store.events;

import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import dev.doorbuster.internal.store.Codec;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How items stood at the events of a large campaign, which are stored without them. */
public final class PastItemTable {
  private PastItemTable() {}

  /** Returns the items up to a number, as they stood at such an event. */
  static List<ItemState> asOf(Session session, Snapshot campaign, long seq, int upTo)
      throws SQLException {
    Map<Integer, String> past = new HashMap<>();
    session.query(
        "SELECT item_no, data FROM doorbuster_item_past WHERE "
            + session.dialect().campaign(campaign.no())
            + (" AND seq >= " + seq + " ORDER BY seq"),
        row -> past.putIfAbsent((int) row.number("item_no"), row.text("data")));
    List<ItemState> items = new ArrayList<>(upTo);
    for (int no = 1; no <= upTo; no++) {
      String json = past.get(no);
      items.add(json == null ? campaign.items().get(no) : Codec.item(Codec.parse(json)));
    }
    items.removeIf(ItemState::removed);
    return items;
  }

  public static void write(Writes writes, Diff diff, long id) {
    Rows rows = new Rows("doorbuster_item_past");
    for (Journal.PastItem past : diff.pastItems()) {
      rows.add(diff.before().no())
          .set("seq", past.seq())
          .set("item_no", past.item().no())
          .set("data", Codec.json(past.item()).toString());
    }
    writes.insert(rows);
  }
}
