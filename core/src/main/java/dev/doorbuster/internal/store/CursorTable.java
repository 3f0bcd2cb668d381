package dev.doorbuster.internal.store;

import dev.doorbuster.internal.rules.campaign.Deletion;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** How far the subscriptions have come in a campaign, which only its deletion asks. */
final class CursorTable {
  private CursorTable() {}

  static void read(Reading reading) throws SQLException {
    for (Deletion.Cursors lookup : reading.take(Deletion.Cursors.class)) {
      Map<String, Long> cursors = new HashMap<>();
      reading
          .session()
          .query(
              "SELECT name, seq FROM doorbuster_cursor" + reading.where(),
              row -> cursors.put(row.text("name"), row.number("seq")));
      reading.loaded().put(lookup, cursors);
    }
  }
}
