package dev.doorbuster.internal.store.events;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Note;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.sql.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A batch's confirmations differ only in their claims, and so do its expiries, so they share rows.
 * Cancellations do not, since a user's history searches for them by claim.
 */
final class SharedRows {
  /** How many sequence numbers after its own a row can stand for. */
  static final int REACH = 63;

  /** A change that is stored in the row of an earlier one. */
  record Sharer(long seq, long claimSeq, int itemNo) {}

  private record Cause(EventType type, Note note) {}

  private SharedRows() {}

  /** Returns a transaction's changes of claims and entries, in a list for each row. */
  static List<List<Journal.Numbered>> of(List<Journal.Numbered> events) {
    List<List<Journal.Numbered>> rows = new ArrayList<>();
    Map<Cause, List<Journal.Numbered>> open = new HashMap<>();
    for (Journal.Numbered event : events) {
      EventType type = event.change().type();
      if (type == EventType.CLAIM_CONFIRMED || type == EventType.CLAIM_EXPIRED) {
        Cause cause = new Cause(type, event.note());
        List<Journal.Numbered> row = open.get(cause);
        if (row == null || event.seq() - row.get(0).seq() > REACH) {
          row = new ArrayList<>();
          rows.add(row);
          open.put(cause, row);
        }
        row.add(event);
      } else if (RowChangeTable.stores(event.change())) {
        rows.add(List.of(event));
      }
    }
    return rows;
  }

  /** Lists all but the first as {@code claim:item}, with a comma for each sequence number. */
  static String text(List<Journal.Numbered> row) {
    StringBuilder text = new StringBuilder();
    for (int i = 1; i < row.size(); i++) {
      Change change = row.get(i).change();
      text.append(",".repeat((int) (row.get(i).seq() - row.get(i - 1).seq())));
      text.append(RowChangeTable.rowSeq(change)).append(':').append(change.itemNo());
    }
    return text.toString();
  }

  static List<Sharer> parse(Row row) throws SQLException {
    List<Sharer> sharers = new ArrayList<>();
    String[] places = requireNonNullElse(row.textOrNull("sharers"), "").split(",", -1);
    long seq = row.number("seq");
    for (int i = 1; i < places.length; i++) {
      String place = places[i];
      int colon = place.indexOf(':');
      if (colon > 0) {
        sharers.add(
            new Sharer(
                seq + i,
                Long.parseLong(place.substring(0, colon)),
                Integer.parseInt(place.substring(colon + 1))));
      }
    }
    return sharers;
  }
}
