package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.EntryState;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.WaitingCounts;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Line;
import dev.doorbuster.internal.rules.Raffles;
import dev.doorbuster.internal.rules.WorkingSet;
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

/** The entries that wait, in order. No query here costs by the length of the line. */
final class WaitlistTable {
  private static final int OFFERS_MAX = 500;

  /** Read beyond the free units, for the entries that will be skipped. */
  private static final int SPARE_ENTRIES = 32;

  /** Up to this many items, each is asked for its own head. More are searched together. */
  private static final int SEPARATE_ITEMS_MAX = 64;

  private static final int ITEMS_PER_QUERY = 200;
  private static final int RANKING_SEQS = 5000;
  private static final int POSITION_MAX = 1000;

  private record Place(long place, long seq) implements Comparable<Place> {
    @Override
    public int compareTo(Place other) {
      return place != other.place ? Long.compare(place, other.place) : Long.compare(seq, other.seq);
    }
  }

  private record Search(@Nullable String index, String condition, long limit) {}

  private WaitlistTable() {}

  /** Returns, in order, the next entries that fit the free units of these items. */
  static List<Long> heads(Session session, WorkingSet work, List<ItemState> items)
      throws SQLException {
    Dialect dialect = session.dialect();
    List<Place> found = new ArrayList<>();
    // Behind the last entry that a search could return, an unread one may come first.
    Place last = new Place(Long.MAX_VALUE, 0);
    for (Search search : searches(work, items)) {
      List<Place> some =
          session.list(
              ("SELECT place, seq FROM doorbuster_line" + dialect.using(search.index))
                  + (" WHERE "
                      + dialect.campaign(work.before().no())
                      + " AND ("
                      + search.condition
                      + ")")
                  + (" ORDER BY place, seq LIMIT " + search.limit),
              row -> new Place(row.number(1), row.number(2)));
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

  private static List<Search> searches(WorkingSet work, List<ItemState> items) {
    List<Search> searches = new ArrayList<>();
    List<String> together = new ArrayList<>();
    for (ItemState item : items) {
      long free = item.available(work.settings(), work.now());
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

  /** Gives the next of a raffle's entries their places. */
  static void rankSome(Session session, WorkingSet work) throws SQLException {
    RaffleProgress raffle = requireNonNull(work.extras().raffle());
    long upTo = Math.min(raffle.closedSeq(), raffle.rankedSeq() + RANKING_SEQS);
    Raffles.rank(
        work,
        session.list(
            ClaimTable.select(session, work.before(), null)
                + (" entry_state = " + ClaimTable.code(EntryState.WAITING))
                + (" AND seq > " + raffle.rankedSeq() + " AND seq <= " + upTo),
            row -> requireNonNull(ClaimTable.row(work.before(), row).entry())),
        upTo);
  }

  /**
   * Returns a waiting entry's position among those for its item, or null while there is no order.
   */
  static @Nullable Long position(Session session, WorkingSet work, EntryRecord entry)
      throws SQLException {
    RaffleProgress raffle = work.extras().raffle();
    if (raffle != null && !raffle.ranked()) {
      return null;
    }
    Line.Spot spot = requireNonNull(Line.spot(work, entry));
    WaitingCounts waiting = work.item(entry.itemNo()).waiting();
    long ahead = 0;
    for (int quantity : waiting.fitting(Long.MAX_VALUE).toArray()) {
      ahead +=
          session.number(
              ("SELECT COUNT(*) FROM (SELECT seq FROM doorbuster_line"
                      + session.dialect().using(null))
                  + (" WHERE "
                      + session.dialect().campaign(work.before().no())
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

  static void write(Writes writes, WorkingSet work) {
    if (!Line.exists(work.before().settings())) {
      return;
    }
    long no = work.before().no();
    List<Line.Spot> joined = new ArrayList<>(work.ranked());
    Map<String, RowFilter> left = new HashMap<>();
    for (ClaimRow row : work.made()) {
      EntryRecord entry = row.entry();
      Line.Spot spot = entry != null && entry.waiting() ? Line.spot(work, entry) : null;
      if (spot != null) {
        joined.add(spot);
      }
    }
    for (ClaimRow row : work.read()) {
      EntryRecord entry = row.entry();
      Line.Spot spot =
          entry != null && !row.state().equals(row.stored()) ? Line.spot(work, entry) : null;
      if (spot != null) {
        left.computeIfAbsent(
                " AND item_no = " + spot.itemNo() + " AND quantity = " + spot.quantity() + " AND",
                unused -> RowFilter.pairs("place", "seq"))
            .add(spot.place(), spot.seq());
      }
    }
    Rows rows = new Rows("doorbuster_line", "campaign_no", "item_no", "quantity", "place", "seq");
    joined.sort(Comparator.comparingLong(Line.Spot::place));
    joined.forEach(spot -> rows.add(no, spot.itemNo(), spot.quantity(), spot.place(), spot.seq()));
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
