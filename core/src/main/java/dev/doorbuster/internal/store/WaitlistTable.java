package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.EntryState;
import dev.doorbuster.internal.model.EntryRecord;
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
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Write;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries that wait, in order. */
final class WaitlistTable {
  static final int POSITION_MAX = 1000;

  private WaitlistTable() {}

  static void read(Reading reading) throws SQLException {
    Session session = reading.session();
    Snapshot campaign = reading.campaign();
    for (Offers.Heads lookup : reading.take(Offers.Heads.class)) {
      List<Long> heads = reading.heads().next(reading);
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
    List<Waitlist.Spot> left = new ArrayList<>();
    diff.forEach(
        Waitlist.Spot.class,
        (spot, waits) -> {
          if (waits) {
            joined.add(spot);
          } else if (spot.seq() <= diff.before().version()) {
            left.add(spot);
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
    // Each has its own statement, since SQLite and PostgreSQL scan the line for a list of keys.
    for (Waitlist.Spot spot : left) {
      writes.update(
          Write.unguarded(
              ("DELETE FROM doorbuster_line WHERE " + writes.dialect().campaign(no))
                  + (" AND item_no = " + spot.itemNo() + " AND quantity = " + spot.quantity())
                  + (" AND place = " + spot.place() + " AND seq = " + spot.seq())));
    }
  }
}
