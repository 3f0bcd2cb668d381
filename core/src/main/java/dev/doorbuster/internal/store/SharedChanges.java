package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.WorkingSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A batch's confirmations differ only in their claims, and so do its expiries, so they share rows.
 * Cancellations do not, since a user's history searches for them by claim.
 */
public final class SharedChanges {
  /** How many sequence numbers after its own a row can stand for. */
  public static final int REACH = 63;

  /** A change that is stored in the row of an earlier one. */
  record Sharer(long seq, long claimSeq, int itemNo) {}

  private SharedChanges() {}

  /** Returns a transaction's changes, in a list for each row. */
  static List<List<Change>> byRow(WorkingSet work) {
    boolean shared = work.extras().reader() >= Extras.READER;
    List<List<Change>> rows = new ArrayList<>();
    Map<Change.Cause, List<Change>> open = new HashMap<>();
    for (Change change : work.changes()) {
      EventType type = change.cause().type();
      if (!shared || (type != EventType.CLAIM_CONFIRMED && type != EventType.CLAIM_EXPIRED)) {
        rows.add(List.of(change));
        continue;
      }
      List<Change> row = open.get(change.cause());
      if (row == null || change.seq() - row.get(0).seq() > REACH) {
        row = new ArrayList<>();
        rows.add(row);
        open.put(change.cause(), row);
      }
      row.add(change);
    }
    return rows;
  }

  /** Lists all but the first as {@code claim:item}, with a comma for each sequence number. */
  static String text(List<Change> row) {
    StringBuilder text = new StringBuilder();
    for (int i = 1; i < row.size(); i++) {
      Change change = row.get(i);
      text.append(",".repeat((int) (change.seq() - row.get(i - 1).seq())));
      text.append(((ClaimRecord) change.data()).seq()).append(':').append(change.itemNo());
    }
    return text.toString();
  }

  static List<Sharer> parse(long rowSeq, @Nullable String text) {
    List<Sharer> sharers = new ArrayList<>();
    String[] places = text == null ? new String[0] : text.split(",", -1);
    for (int i = 1; i < places.length; i++) {
      String place = places[i];
      int colon = place.indexOf(':');
      if (colon > 0) {
        sharers.add(
            new Sharer(
                rowSeq + i,
                Long.parseLong(place.substring(0, colon)),
                Integer.parseInt(place.substring(colon + 1))));
      }
    }
    return sharers;
  }
}
