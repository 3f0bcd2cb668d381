package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.RaffleProgress;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pages of entries: first those that wait, by item and place, and then the others by age. */
public final class LineListing {
  /** Starts a cursor among the entries that no longer wait. */
  private static final String OTHERS = "~";

  /** A waiting entry, and the cursor that follows it. */
  private record Spot(int itemNo, long place, long seq, long position) {
    static final Spot FIRST = new Spot(0, 0, 0, 0);

    static Spot parse(String cursor) {
      String[] parts = cursor.split("_", 3);
      try {
        return new Spot(
            Integer.parseInt(parts[0]), Long.parseLong(parts[1]), 0, Long.parseLong(parts[2]));
      } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
        throw Listings.badCursor(cursor);
      }
    }

    String cursor() {
      return itemNo + "_" + place + "_" + position;
    }
  }

  private final Session session;
  private final TimedSnapshot seen;
  private final Snapshot campaign;

  private LineListing(Session session, TimedSnapshot seen) {
    this.session = session;
    this.seen = seen;
    this.campaign = seen.snapshot();
  }

  public static Page<Entry> page(Session session, TimedSnapshot seen, Query query)
      throws SQLException {
    RaffleProgress raffle = seen.snapshot().raffle();
    EntryState state = query.entryState();
    boolean ordered = seen.snapshot().phase() != Phase.ENDED && (raffle == null || raffle.ranked());
    if (ordered
        && query.user() == null
        && query.key() == null
        && (state == null || state == EntryState.WAITING)) {
      return new LineListing(session, seen).page(query);
    }
    // The end takes the order away, maybe between two pages.
    boolean lost = requireNonNullElse(query.after(), "").matches(".*[_~].*");
    return Listings.entries(session, seen, lost ? query.withAfter(null) : query);
  }

  private Page<Entry> page(Query query) throws SQLException {
    String ofItem = Listings.ofItem(seen, query, "entry_item");
    String cursor = requireNonNullElse(query.after(), "");
    // A cursor from before a raffle's draw has no place.
    Spot after = cursor.contains("_") ? Spot.parse(cursor) : Spot.FIRST;
    List<Spot> spots = cursor.startsWith(OTHERS) ? List.of() : spots(query, after);
    List<Entry> entries = entries(spots.subList(0, Math.min(spots.size(), query.limit())));
    String next = null;
    if (spots.size() > query.limit()) {
      next = spots.get(query.limit() - 1).cursor();
    } else if (query.entryState() == null) {
      String from =
          cursor.startsWith(OTHERS) && !cursor.equals(OTHERS) ? cursor.substring(1) : null;
      int room = query.limit() - entries.size();
      Page<LedgerRow> others =
          Listings.page(
              session,
              campaign,
              query.withAfter(from).withLimit(Math.max(1, room)),
              "entry_state <> " + ClaimTable.code(EntryState.WAITING) + ofItem);
      if (room > 0) {
        entries.addAll(Listings.entries(session, seen, others.items(), false));
        next = others.next() == null ? null : OTHERS + others.next();
      } else if (!others.items().isEmpty() || others.next() != null) {
        next = OTHERS;
      }
    }
    return new Records.PageRecord<>(List.copyOf(entries), next);
  }

  /** Returns up to one more than a page holds. */
  private List<Spot> spots(Query query, Spot after) throws SQLException {
    List<Spot> spots = new ArrayList<>();
    for (ItemState item : campaign.items().present().toList()) {
      int wanted = query.limit() + 1 - spots.size();
      boolean asked =
          (query.item() == null || item.id().equals(query.item()))
              && (query.entryState() == null
                  || !item.servesNoMore(campaign.settings(), campaign.phase(), seen.clock()));
      if (wanted > 0 && asked && item.no() >= after.itemNo) {
        spots.addAll(spots(item, item.no() == after.itemNo ? after : null, wanted));
      }
    }
    return spots;
  }

  /** The table's key has the quantity before the place, so each quantity is read apart. */
  private List<Spot> spots(ItemState item, @Nullable Spot after, int wanted) throws SQLException {
    List<Spot> found = new ArrayList<>();
    // Far back, a position is an upper bound, as an entry's own is: counting would cost by the
    // line.
    long position =
        after != null && after.position > WaitlistTable.POSITION_MAX ? after.position : 0;
    boolean counts = position == 0;
    for (int quantity : item.waiting().fitting(Long.MAX_VALUE).toArray()) {
      String rows =
          (" FROM doorbuster_line" + session.dialect().using(null))
              + (" WHERE " + session.dialect().campaign(campaign.no()))
              + (" AND item_no = " + item.no() + " AND quantity = " + quantity);
      if (after != null) {
        position +=
            counts ? session.number("SELECT COUNT(*)" + rows + " AND place <= " + after.place) : 0;
        rows += " AND place > " + after.place;
      }
      found.addAll(
          session.list(
              "SELECT place, seq" + rows + " ORDER BY place LIMIT " + wanted,
              row -> new Spot(item.no(), row.number("place"), row.number("seq"), 0)));
    }
    found.sort(Comparator.comparingLong(Spot::place));
    List<Spot> first = new ArrayList<>();
    for (Spot spot : found.subList(0, Math.min(wanted, found.size()))) {
      first.add(new Spot(spot.itemNo, spot.place, spot.seq, ++position));
    }
    return first;
  }

  private List<Entry> entries(List<Spot> spots) throws SQLException {
    List<LedgerRow> rows =
        ClaimTable.bySeq(session, campaign, spots.stream().map(Spot::seq).toList());
    Map<Long, EntryRecord> bySeq = new HashMap<>();
    for (Entry entry : Listings.entries(session, seen, rows, false)) {
      bySeq.put(((EntryRecord) entry).seq(), (EntryRecord) entry);
    }
    List<Entry> entries = new ArrayList<>();
    for (Spot spot : spots) {
      EntryRecord entry = requireNonNull(bySeq.get(spot.seq));
      entries.add(entry.shown(false, null, entry.waiting() ? spot.position : null, entry.ticket()));
    }
    return entries;
  }
}
