package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.Recipient;
import dev.doorbuster.internal.rules.campaign.Deletion;
import dev.doorbuster.internal.store.events.EventOutline;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** How far the subscriptions have come in a campaign, which only its deletion asks. */
final class CursorTable {
  private static final int UNWANTED_EVENTS_MAX = 10_000;

  private CursorTable() {}

  static void read(Reading reading) throws SQLException {
    for (Deletion.Cursors lookup : reading.take(Deletion.Cursors.class)) {
      Map<String, Long> cursors = new HashMap<>();
      reading
          .session()
          .query(
              "SELECT name, seq FROM doorbuster_cursor" + reading.where(),
              row -> cursors.put(row.text("name"), row.number("seq")));
      Map<String, Long> reached = new LinkedHashMap<>();
      for (Recipient recipient : lookup.of()) {
        reached.put(
            recipient.name(),
            EventOutline.passOver(
                reading.session(),
                reading.campaign().no(),
                cursors.getOrDefault(recipient.name(), 0L),
                recipient.filter(),
                UNWANTED_EVENTS_MAX));
      }
      reading.loaded().put(lookup, reached);
    }
  }
}
