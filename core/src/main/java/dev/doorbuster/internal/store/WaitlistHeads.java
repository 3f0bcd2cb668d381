package dev.doorbuster.internal.store;

import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.waitlist.Offers;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Finds the next entries that fit the free units, in their one order over all items.
 *
 * <p>The entries for one item and quantity form a lane, which the table's key keeps in order. This
 * merges the lanes, and reads only those that may have the next entry. To know which, it remembers
 * where each lane began while offers are under way. Entries join only at the back, so a lane never
 * begins earlier than it did, whatever any node has done since.
 */
public final class WaitlistHeads {
  private static final int OFFERS_MAX = 500;

  /** Read beyond the free units, for the entries that will be skipped. */
  private static final int SPARE_ENTRIES = 32;

  private static final int LANES_PER_QUERY = 100;

  private record Spot(long place, long seq) {}

  private record Key(int itemNo, int quantity) {}

  private static final class Lane {
    final Key key;

    /** No entry that is still unread has an earlier place. */
    long from;

    /** How many more entries are worth reading. */
    long room;

    boolean begun;

    Lane(Key key, long from, long room) {
      this.key = key;
      this.from = from;
      this.room = room;
    }
  }

  private Map<Key, Long> beginnings = new HashMap<>();

  /** Returns their sequence numbers. */
  List<Long> next(Reading reading) throws SQLException {
    List<Lane> lanes = lanes(reading.draft());
    List<Spot> found = new ArrayList<>();
    int depth = Math.max(3, OFFERS_MAX / Math.max(1, lanes.size()));
    while (true) {
      lanes.sort(Comparator.comparingLong(lane -> lane.from));
      long known = lanes.isEmpty() ? Long.MAX_VALUE : lanes.get(0).from;
      List<Spot> ready = found.stream().filter(spot -> spot.place < known).toList();
      if (ready.size() >= OFFERS_MAX || lanes.isEmpty() || lanes.get(0).room == 0) {
        if (lanes.isEmpty() && ready.size() <= OFFERS_MAX) {
          beginnings = new HashMap<>();
        }
        return ready.stream()
            .sorted(Comparator.comparingLong(Spot::place).thenComparingLong(Spot::seq))
            .limit(OFFERS_MAX)
            .map(Spot::seq)
            .toList();
      }
      List<Lane> first =
          lanes.stream().filter(lane -> lane.room > 0).limit(LANES_PER_QUERY).toList();
      // A lane that comes up again is denser than the others.
      depth = first.get(0).begun ? Math.min(OFFERS_MAX, 2 * depth) : depth;
      read(reading, first, depth, found);
      lanes.removeIf(lane -> lane.from == Long.MAX_VALUE);
    }
  }

  private List<Lane> lanes(Draft draft) {
    List<Lane> lanes = new ArrayList<>();
    for (ItemState item : Offers.servable(draft)) {
      long free = item.available(draft.settings(), draft.now());
      for (int quantity : item.waiting().fitting(free).toArray()) {
        Key key = new Key(item.no(), quantity);
        lanes.add(
            new Lane(key, beginnings.getOrDefault(key, Long.MIN_VALUE), free + SPARE_ENTRIES));
      }
    }
    return lanes;
  }

  private void read(Reading reading, List<Lane> lanes, int depth, List<Spot> found)
      throws SQLException {
    StringJoiner sql = new StringJoiner(" UNION ALL ");
    List<List<Spot>> spots = new ArrayList<>();
    for (Lane lane : lanes) {
      sql.add(
          ("SELECT "
                  + spots.size()
                  + " AS lane, place, seq FROM (SELECT place, seq FROM doorbuster_line")
              + (reading.session().dialect().using(null) + reading.where())
              + (" AND item_no = " + lane.key.itemNo + " AND quantity = " + lane.key.quantity)
              + (lane.from == Long.MIN_VALUE ? "" : " AND place >= " + lane.from)
              + (" ORDER BY place, seq LIMIT " + Math.min(depth, lane.room) + ") l"));
      spots.add(new ArrayList<>());
    }
    reading
        .session()
        .query(
            sql.toString(),
            row ->
                spots
                    .get((int) row.number("lane"))
                    .add(new Spot(row.number("place"), row.number("seq"))));
    for (int i = 0; i < lanes.size(); i++) {
      Lane lane = lanes.get(i);
      List<Spot> some = spots.get(i);
      some.sort(Comparator.comparingLong(Spot::place));
      if (!lane.begun && !some.isEmpty()) {
        beginnings.put(lane.key, some.get(0).place);
      }
      lane.begun = true;
      lane.from =
          some.size() < Math.min(depth, lane.room)
              ? Long.MAX_VALUE
              : some.get(some.size() - 1).place + 1;
      lane.room -= some.size();
      found.addAll(some);
    }
  }
}
