package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.EntryState;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.WaitingCounts;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.waitlist.EnterCommand;
import dev.doorbuster.internal.rules.waitlist.Offers;
import dev.doorbuster.internal.rules.waitlist.Raffles;
import dev.doorbuster.internal.rules.waitlist.Waitlist;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The entries that wait, in order. */
final class WaitlistTable {
  private static final int OFFERS_MAX = 500;

  /** Read beyond the free units, for the entries that will be skipped. */
  private static final int SPARE_ENTRIES = 32;

  /** Up to this many items, each is asked for its own head. More are searched together. */
  private static final int SEPARATE_ITEMS_MAX = 64;

  private static final int ITEMS_PER_QUERY = 200;

  private static final int POSITION_MAX = 1000;

  private record Place(long place, long seq) implements Comparable<Place> {
    @Override
    public int compareTo(Place other) {
      return place != other.place ? Long.compare(place, other.place) : Long.compare(seq, other.seq);
    }
  }

  private record Search(@Nullable String index, String condition, long limit) {}

  private WaitlistTable() {}

  static void read(Reading reading) throws SQLException {
    Session session = reading.session();
    Snapshot campaign = reading.campaign();
    for (Offers.Heads lookup : reading.take(Offers.Heads.class)) {
      List<Long> heads = heads(session, reading.draft(), Offers.servable(reading.draft()));
      heads.forEach(reading.needs()::row);
      reading.loaded().put(lookup, heads);
    }
    for (EnterCommand.Position lookup : reading.take(EnterCommand.Position.class)) {
      reading.loaded().put(lookup, position(session, reading.draft(), lookup.entry()));
    }
    for (Raffles.Unranked range : reading.take(Raffles.Unranked.class)) {
      reading
          .loaded()
          .put(
              range,
              session.list(
                  ClaimTable.select(session, campaign, null)
                      + (" entry_state = " + ClaimTable.code(EntryState.WAITING))
                      + (" AND seq > " + range.after() + " AND seq <= " + range.upTo()),
                  row -> ((EntryRow) ClaimTable.row(campaign, row)).entry()));
    }
  }

  /** Returns, in order, the next entries that fit the free units of these items. */
  private static List<Long> heads(Session session, Draft draft, List<ItemState> items)
      throws SQLException {
    Dialect dialect = session.dialect();
    List<Place> found = new ArrayList<>();
    // Behind the last entry that a search could return, an unread one may come first.
    Place last = new Place(Long.MAX_VALUE, 0);
    for (Search search : searches(draft, items)) {
      List<Place> some =
          session.list(
              ("SELECT place, seq FROM doorbuster_line" + dialect.using(search.index))
                  + (" WHERE "
                      + dialect.campaign(draft.before().no())
                      + " AND ("
                      + search.condition
                      + ")")
                  + (" ORDER BY place, seq LIMIT " + search.limit),
              row -> new Place(row.number("place"), row.number("seq")));
      if (some.size() == search.limit && some.get(some.size() - 1).compareTo(last) < 0) {
        last = some.get(some.size() - 1);
      }
      found.addAll(some);
    }
    Place known = last;
    return found.stream()
        .filter(place -> place.compareTo(known) <= 0)
        .sorted()
        .limit(OFFERS_MAX)
        .map(Place::seq)
        .toList();
  }

  private static List<Search> searches(Draft draft, List<ItemState> items) {
    List<Search> searches = new ArrayList<>();
    List<String> together = new ArrayList<>();
    for (ItemState item : items) {
      long free = item.available(draft.settings(), draft.now());
      if (items.size() > SEPARATE_ITEMS_MAX) {
        together.add("item_no = " + item.no() + " AND quantity <= " + free);
      } else {
        item.waiting()
            .fitting(free)
            .forEach(
                quantity ->
                    searches.add(
                        new Search(
                            null,
                            "item_no = " + item.no() + " AND quantity = " + quantity,
                            Math.min(OFFERS_MAX, free + SPARE_ENTRIES))));
      }
    }
    for (int from = 0; from < together.size(); from += ITEMS_PER_QUERY) {
      List<String> some = together.subList(from, Math.min(together.size(), from + ITEMS_PER_QUERY));
      searches.add(new Search("doorbuster_line_place", String.join(" OR ", some), OFFERS_MAX));
    }
    return searches;
  }

  /**
   * Returns a waiting entry's position among those for its item, or null while there is no order.
   */
  static @Nullable Long position(Session session, Draft draft, EntryRecord entry)
      throws SQLException {
    RaffleProgress raffle = draft.raffle();
    if (raffle != null && !raffle.ranked()) {
      return null;
    }
    Waitlist.Spot spot = requireNonNull(Waitlist.spot(draft, entry));
    WaitingCounts waiting = draft.item(entry.itemNo()).waiting();
    long ahead = 0;
    for (int quantity : waiting.fitting(Long.MAX_VALUE).toArray()) {
      ahead +=
          session.number(
              ("SELECT COUNT(*) FROM (SELECT seq FROM doorbuster_line"
                      + session.dialect().using(null))
                  + (" WHERE "
                      + session.dialect().campaign(draft.before().no())
                      + " AND item_no = "
                      + spot.itemNo())
                  + (" AND quantity = "
                      + quantity
                      + " AND place < "
                      + spot.place()
                      + " LIMIT "
                      + POSITION_MAX
                      + ") ahead"));
      if (ahead >= POSITION_MAX) {
        return waiting.total();
      }
    }
    return ahead + 1;
  }

  static void write(Writes writes, Diff diff, long id) {
    long no = diff.before().no();
    List<Waitlist.Spot> joined = new ArrayList<>();
    Map<String, RowFilter> left = new HashMap<>();
    diff.forEach(
        Waitlist.Spot.class,
        (spot, waits) -> {
          if (waits) {
            joined.add(spot);
          } else if (spot.seq() <= diff.before().version()) {
            left.computeIfAbsent(
                    " AND item_no = "
                        + spot.itemNo()
                        + " AND quantity = "
                        + spot.quantity()
                        + " AND",
                    unused -> RowFilter.pairs("place", "seq"))
                .add(spot.place(), spot.seq());
          }
        });
    Rows rows = new Rows("doorbuster_line");
    joined.sort(Comparator.comparingLong(Waitlist.Spot::place));
    for (Waitlist.Spot spot : joined) {
      rows.add(no)
          .set("item_no", spot.itemNo())
          .set("quantity", spot.quantity())
          .set("place", spot.place())
          .set("seq", spot.seq());
    }
    writes.insert(rows);
    // An entry that is withdrawn while its raffle is being ranked may have no row yet.
    left.forEach(
        (group, spots) ->
            writes.updateEach(
                "DELETE FROM doorbuster_line WHERE " + writes.dialect().campaign(no) + group,
                spots,
                null));
  }
}
