package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Keys;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The event feed, put together from the three tables that share a campaign's sequence. */
public final class Events {
  /** An event of a large campaign lists all its items, so a page is also bounded in size. */
  private static final long PAGE_CHARS_MAX = 8 << 20;

  private record Size(long seq, long chars) {}

  private record ClaimChange(long seq, EventType type, long at, Note note, long claimSeq) {}

  private Events() {}

  public static List<Event> after(Session session, Snapshot campaign, long after, int limit)
      throws SQLException {
    if (after >= campaign.version()) {
      return List.of();
    }
    long wanted = Math.min(campaign.version(), after + limit);
    List<Size> sizes = sizes(session, campaign, null, range(after, wanted) + " ORDER BY seq");
    int fitting = fitting(sizes);
    long upTo = fitting < sizes.size() ? sizes.get(fitting).seq - 1 : wanted;
    List<Event> events = changes(session, campaign, sizes.subList(0, fitting));
    addClaimChanges(session, campaign, range(after, upTo), events);
    // A win's second event shares the row of its first.
    session.query(
        ClaimTable.select(session, campaign, null) + range(after - 1, upTo),
        row -> addMaking(campaign, ClaimTable.entry(campaign, row), events));
    return events.stream()
        .filter(event -> event.seq() > after && event.seq() <= upTo)
        .sorted(Comparator.comparingLong(Event::seq))
        .toList();
  }

  /** Lists the changes of the campaign and its items, newest first. */
  public static Page<Event> history(Session session, Snapshot campaign, Query query)
      throws SQLException {
    long before = query.after() == null ? Long.MAX_VALUE : Listings.cursor(query);
    List<Size> sizes =
        sizes(
            session,
            campaign,
            ChangeTable.KEY_INDEX,
            " user_id = '' AND seq + 0 < "
                + before
                + " ORDER BY seq + 0 DESC LIMIT "
                + (query.limit() + 1));
    int count = Math.min(query.limit(), fitting(sizes));
    List<Event> events = changes(session, campaign, sizes.subList(0, count));
    events.sort(Comparator.comparingLong(Event::seq).reversed());
    return new Records.PageRecord<>(
        List.copyOf(events), count < sizes.size() ? Long.toString(sizes.get(count - 1).seq) : null);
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
        row -> new Size(row.number(1), row.number(2)));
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
    List<Event> events = new ArrayList<>();
    session.queryEach(
        ChangeTable.select(session, campaign, null),
        Keys.of("seq", wanted.stream().map(Size::seq).toList()),
        row -> events.add(ChangeTable.event(campaign, row)));
    return events;
  }

  private static void addMaking(Snapshot campaign, ClaimRow entry, List<Event> events) {
    Instant at = Instant.ofEpochMilli(entry.createdAt());
    Note note = Note.none().as(entry.role());
    ClaimRecord stored = entry.claim();
    ClaimRecord claim = stored == null ? null : stored.asMade();
    Records.DrawRecord draw = entry.draw();
    long seq = entry.seq();
    if (draw != null) {
      events.add(
          new Records.EventRecord(
              campaign.id(), seq++, EventType.DRAW_MADE.wireName(), at, note, draw.with(claim)));
    }
    if (claim != null) {
      EventType type =
          claim.state() == ClaimState.HELD ? EventType.CLAIM_HELD : EventType.CLAIM_CONFIRMED;
      events.add(new Records.EventRecord(campaign.id(), seq, type.wireName(), at, note, claim));
    }
  }

  private static void addClaimChanges(
      Session session, Snapshot campaign, String range, List<Event> events) throws SQLException {
    List<ClaimChange> changes =
        session.list(
            "SELECT seq, type, changed_at, role, actor, reason, claim_seq, by_key FROM doorbuster_claim_change"
                + (" WHERE " + session.dialect().campaign(campaign.no()) + " AND" + range),
            row ->
                new ClaimChange(
                    row.number(1),
                    EventType.named(row.text(2)),
                    row.number(3),
                    ChangeTable.note(row, 8),
                    row.number(7)));
    Map<Long, ClaimRecord> claims = new HashMap<>();
    for (ClaimRow entry :
        ClaimTable.bySeq(session, campaign, changes.stream().map(ClaimChange::claimSeq).toList())) {
      claims.put(entry.seq(), requireNonNull(entry.claim()));
    }
    for (ClaimChange change : changes) {
      ClaimRecord claim = claims.get(change.claimSeq);
      if (claim == null) {
        throw new DoorbusterException(
            Code.UNAVAILABLE,
            "claim " + change.claimSeq + " is missing from the ledger: run an audit");
      }
      ClaimRecord left =
          switch (change.type) {
            case CLAIM_EXPIRED -> claim.with(ClaimState.EXPIRED, 0, 0);
            case CLAIM_CANCELLED, CLAIM_REFUNDED ->
                claim.with(ClaimState.CANCELLED, claim.confirmedMillis(), change.at);
            default -> claim.with(ClaimState.CONFIRMED, change.at, 0);
          };
      events.add(
          new Records.EventRecord(
              campaign.id(),
              change.seq,
              change.type.wireName(),
              Instant.ofEpochMilli(change.at),
              change.note,
              left));
    }
  }
}
