package dev.doorbuster.internal.store.events;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Draw;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import dev.doorbuster.Event;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.DrawRow;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.ClaimTable;
import dev.doorbuster.internal.store.Listings;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The event feed, put together from the tables that share a campaign's sequence. */
public final class EventFeed {
  /** An event of a large campaign lists all its items, so a page is also bounded in size. */
  private static final long PAGE_CHARS_MAX = 8 << 20;

  private record Size(long seq, long chars) {}

  private EventFeed() {}

  public static List<Event> after(Session session, Snapshot campaign, long after, int limit)
      throws SQLException {
    if (after >= campaign.version()) {
      return List.of();
    }
    long wanted = Math.min(campaign.version(), campaign.gaps().plus(after, limit));
    List<Size> sizes = sizes(session, campaign, null, range(after, wanted) + " ORDER BY seq");
    int fitting = fitting(sizes);
    long upTo = fitting < sizes.size() ? sizes.get(fitting).seq - 1 : wanted;
    List<Event> events = changes(session, campaign, sizes.subList(0, fitting));
    events.addAll(RowChangeTable.between(session, campaign, after, upTo));
    events.addAll(AdmissionTable.between(session, campaign, after, upTo));
    // A win's second event shares the row of its first.
    session.query(
        ClaimTable.select(session, campaign, null) + range(after - 1, upTo),
        row -> addMaking(campaign, ClaimTable.row(campaign, row), events));
    return events.stream()
        .filter(event -> event.seq() > after && event.seq() <= upTo)
        .sorted(Comparator.comparingLong(Event::seq))
        .toList();
  }

  /** Lists the changes of the campaign and its items, newest first. */
  public static Page<Event> history(Session session, Snapshot campaign, Query query)
      throws SQLException {
    long before = query.after() == null ? Long.MAX_VALUE : Listings.cursor(query);
    ChangeTable.Newest newest = ChangeTable.Newest.of(campaign, before);
    List<Size> sizes =
        sizes(
            session,
            campaign,
            newest.index(),
            " type <> 'lost' AND" + newest.sql() + (query.limit() + 1));
    int count = Math.min(query.limit(), fitting(sizes));
    List<Event> events = changes(session, campaign, sizes.subList(0, count));
    events.sort(Comparator.comparingLong(Event::seq).reversed());
    return new Records.PageRecord<>(
        List.copyOf(events), count < sizes.size() ? Long.toString(sizes.get(count - 1).seq) : null);
  }

  public static Optional<Event> lastPause(Session session, Snapshot campaign) throws SQLException {
    long seq = ChangeTable.lastPause(session, campaign);
    return ChangeTable.events(session, campaign, List.of(seq)).stream().findFirst();
  }

  /** Adds the events that made a row. */
  private static void addMaking(Snapshot campaign, LedgerRow row, List<Event> events) {
    String id = campaign.id();
    Note note = Note.none().as(row.origin().role());
    long at = row.origin().createdAt();
    if (row instanceof EntryRow entered) {
      Entry entry = entered.entry().with(EntryState.WAITING, 0);
      events.add(new Records.EventRecord(id, row.seq(), EventType.ENTRY_MADE, at, note, entry));
    }
    if (row instanceof DrawRow drawn) {
      Draw draw = drawn.draw().with(row instanceof ClaimRow won ? won.claimAsMade() : null);
      events.add(new Records.EventRecord(id, row.seq(), EventType.DRAW_MADE, at, note, draw));
    }
    if (row instanceof ClaimRow.Imported imported) {
      events.add(
          new Records.EventRecord(
              id,
              row.seq(),
              EventType.CLAIM_IMPORTED,
              imported.at(),
              note,
              imported.claimAsMade()));
    } else if (row instanceof ClaimRow granted) {
      Claim claim = granted.claimAsMade();
      EventType type =
          claim.state() == ClaimState.HELD ? EventType.CLAIM_HELD : EventType.CLAIM_CONFIRMED;
      events.add(new Records.EventRecord(id, row.seq() + row.seqs() - 1, type, at, note, claim));
    }
  }

  private static String range(long after, long upTo) {
    return " seq > " + after + " AND seq <= " + upTo;
  }

  private static List<Size> sizes(
      Session session, Snapshot campaign, @Nullable String index, String rest) throws SQLException {
    Dialect dialect = session.dialect();
    return session.list(
        ("SELECT seq, data_chars FROM doorbuster_change" + dialect.using(index))
            + (" WHERE " + dialect.campaign(campaign.no()) + " AND" + rest),
        row -> new Size(row.number("seq"), row.number("data_chars")));
  }

  private static int fitting(List<Size> sizes) {
    int count = 0;
    for (long chars = 0; count < sizes.size() && chars < PAGE_CHARS_MAX; count++) {
      chars += sizes.get(count).chars;
    }
    return count;
  }

  private static List<Event> changes(Session session, Snapshot campaign, List<Size> wanted)
      throws SQLException {
    return ChangeTable.events(session, campaign, wanted.stream().map(Size::seq).toList());
  }
}
