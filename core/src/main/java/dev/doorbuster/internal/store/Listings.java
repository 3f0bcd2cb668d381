package dev.doorbuster.internal.store;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Basket;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryState;
import dev.doorbuster.Inputs;
import dev.doorbuster.Kind;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.internal.model.BasketRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.RowIds;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Draft;
import dev.doorbuster.internal.rules.DrawRow;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.rules.waitlist.Raffles;
import dev.doorbuster.internal.rules.waitlist.Waitlist;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pages of claims, draws and entries. A cursor is the last sequence number that was looked at. */
public final class Listings {
  /** A filter that few rows pass is searched a window at a time, for a bounded while. */
  public static final long WINDOW_SEQS = 100_000;

  public static final long SEARCH_NANOS = MILLISECONDS.toNanos(500);

  private Listings() {}

  public static Optional<Claim> claim(Session session, TimedSnapshot seen, String id)
      throws SQLException {
    return claims(find(session, seen, RowIds.CLAIM, id), seen).stream()
        .filter(claim -> claim.id().equals(id))
        .findFirst();
  }

  public static Optional<Basket> basket(Session session, TimedSnapshot seen, String id)
      throws SQLException {
    List<LedgerRow> rows = find(session, seen, RowIds.BASKET, id);
    rows.addAll(ClaimTable.related(session, seen.snapshot(), rows, RecentHolds.NONE));
    rows.sort(Comparator.comparingLong(LedgerRow::seq));
    List<Claim> lines = claims(CodeTable.withCodes(session, seen.snapshot(), rows), seen);
    return lines.isEmpty() || !id.equals(lines.get(0).basket())
        ? Optional.empty()
        : Optional.of(new BasketRecord(lines));
  }

  public static Optional<Entry> entry(Session session, TimedSnapshot seen, String id)
      throws SQLException {
    return entries(session, seen, find(session, seen, RowIds.ENTRY, id), true).stream()
        .filter(entry -> entry.id().equals(id))
        .findFirst();
  }

  private static List<LedgerRow> find(Session session, TimedSnapshot seen, String kind, String id)
      throws SQLException {
    return bySeq(session, seen.snapshot(), List.of(RowIds.seqOf(kind, id)));
  }

  private static List<LedgerRow> bySeq(Session session, Snapshot campaign, List<Long> seqs)
      throws SQLException {
    return CodeTable.withCodes(session, campaign, ClaimTable.bySeq(session, campaign, seqs));
  }

  public static Page<Claim> claims(Session session, TimedSnapshot seen, Query query)
      throws SQLException {
    long now = expiredBy(seen);
    ClaimState state = query.state();
    String held = "state = " + ClaimTable.code(ClaimState.HELD);
    String filter = state == null ? "state IS NOT NULL" : "state = " + ClaimTable.code(state);
    if (state == ClaimState.HELD) {
      filter += " AND expires_at > " + now;
    } else if (state == ClaimState.EXPIRED) {
      filter = "(" + filter + " OR " + held + " AND expires_at <= " + now + ")";
    }
    List<Claim> withId = withId(session, seen, query.order());
    if (!withId.isEmpty()) {
      filter +=
          withId.stream()
              .map(claim -> Long.toString(RowIds.seqOf(RowIds.CLAIM, claim.id())))
              .collect(Collectors.joining(", ", " AND seq IN (", ")"));
    }
    Query rest = withId.isEmpty() ? query : query.withOrder(null);
    Page<LedgerRow> page =
        page(session, seen.snapshot(), rest, filter + ofItem(seen, query, "item_no"));
    return new Records.PageRecord<>(claims(page.items(), seen), page.next());
  }

  /** Returns the claim or the basket's lines that have an id, which spares a search. */
  private static List<Claim> withId(Session session, TimedSnapshot seen, @Nullable String id)
      throws SQLException {
    if (id == null) {
      return List.of();
    }
    return id.startsWith(RowIds.BASKET)
        ? basket(session, seen, id).map(Basket::claims).orElse(List.of())
        : claim(session, seen, id).stream().toList();
  }

  public static Page<Draw> draws(Session session, TimedSnapshot seen, Query query)
      throws SQLException {
    Snapshot campaign = seen.snapshot();
    if (campaign.settings().kind() != Kind.DRAW) {
      throw Errors.wrongKind(campaign.id(), campaign.settings().kind());
    }
    Page<LedgerRow> page =
        page(session, campaign, query, "draw_no IS NOT NULL" + ofItem(seen, query, "item_no"));
    return new Records.PageRecord<>(draws(page.items(), seen), page.next());
  }

  public static Page<Entry> entries(Session session, TimedSnapshot seen, Query query)
      throws SQLException {
    EntryState state = query.entryState();
    String filter =
        state == null
            ? "entry_state IS NOT NULL"
            : state == EntryState.WAITING || state == EntryState.LAPSED
                ? unserved(seen, state == EntryState.LAPSED)
                : "entry_state = " + ClaimTable.code(state);
    if (filter == null) {
      return new Records.PageRecord<>(List.of(), null);
    }
    Page<LedgerRow> page =
        page(session, seen.snapshot(), query, filter + ofItem(seen, query, "entry_item"));
    return new Records.PageRecord<>(
        entries(session, seen, page.items(), query.user() != null), page.next());
  }

  /** Both are stored as waiting, so their items tell them apart. Null if there are none. */
  private static @Nullable String unserved(TimedSnapshot seen, boolean lapsed) {
    Draft draft = new Draft(seen.snapshot(), seen.clock());
    String items =
        draft
            .items()
            .present()
            .filter(item -> item.waiting().total() > 0 && Waitlist.hasLapsed(draft, item) == lapsed)
            .map(item -> Integer.toString(item.no()))
            .collect(Collectors.joining(","));
    return items.isEmpty()
        ? null
        : "entry_state = "
            + ClaimTable.code(EntryState.WAITING)
            + " AND entry_item IN ("
            + items
            + ")";
  }

  static String ofItem(TimedSnapshot seen, Query query, String column) {
    String id = query.item();
    if (id == null) {
      return "";
    }
    ItemState item = seen.snapshot().items().find(id);
    if (item == null) {
      throw Errors.noItem(seen.snapshot().id(), id);
    }
    return " AND " + column + " = " + item.no();
  }

  static List<Claim> claims(List<LedgerRow> rows, TimedSnapshot seen) {
    return only(ClaimRow.class, rows).map(row -> claim(row, seen)).toList();
  }

  private static <T> Stream<T> only(Class<T> type, List<LedgerRow> rows) {
    return rows.stream().filter(type::isInstance).map(type::cast);
  }

  private static Claim claim(ClaimRow row, TimedSnapshot seen) {
    return row.claim().asOf(expiredBy(seen));
  }

  /** Returns the time by which holds count as expired. After a failover, none does for a while. */
  private static long expiredBy(TimedSnapshot seen) {
    return seen.snapshot().expiryDueAt() > seen.clock() ? 0 : seen.clock();
  }

  static List<Draw> draws(List<LedgerRow> rows, TimedSnapshot seen) {
    return only(DrawRow.class, rows)
        .<Draw>map(
            row -> row instanceof ClaimRow won ? row.draw().with(claim(won, seen)) : row.draw())
        .toList();
  }

  static List<Entry> entries(
      Session session, TimedSnapshot seen, List<LedgerRow> rows, boolean withPositions)
      throws SQLException {
    Snapshot campaign = seen.snapshot();
    List<EntryRecord> stored = only(EntryRow.class, rows).map(EntryRow::entry).toList();
    List<Long> claimSeqs =
        stored.stream().map(EntryRecord::claimSeq).filter(seq -> seq != 0).toList();
    Map<Long, Claim> served = new HashMap<>();
    only(ClaimRow.class, bySeq(session, campaign, claimSeqs))
        .forEach(row -> served.put(row.seq(), claim(row, seen)));
    Draft draft = new Draft(campaign, seen.clock());
    List<Entry> entries = new ArrayList<>();
    for (EntryRecord entry : stored) {
      byte[] ticket = Raffles.ticket(draft, entry);
      boolean lapsed = Waitlist.hasLapsed(draft, draft.item(entry.itemNo()));
      Long position =
          withPositions && entry.waiting() && !lapsed
              ? WaitlistTable.position(session, draft, entry)
              : null;
      entries.add(
          entry.shown(
              lapsed,
              served.get(entry.claimSeq()),
              position,
              ticket == null ? null : HexFormat.of().formatHex(ticket)));
    }
    return List.copyOf(entries);
  }

  public static long cursor(Query query) {
    String after = query.after();
    long seq = after == null ? 0 : RowIds.seq(after);
    if (after != null && seq == 0) {
      throw badCursor(after);
    }
    return seq;
  }

  static DoorbusterException badCursor(String after) {
    return DoorbusterException.invalid(
        "after", "%s is not a cursor from this list", Inputs.quote(after));
  }

  /** Returns the condition, if there is a text, that one of the columns holds it. */
  private static String anyIs(@Nullable String text, List<Object> texts, String... columns) {
    if (text == null) {
      return "";
    }
    texts.addAll(Collections.nCopies(columns.length, text));
    return " AND (" + String.join(" = ? OR ", columns) + " = ?)";
  }

  /** Only a user's rows have an index. One for keys or references would slow every grant. */
  static Page<LedgerRow> page(Session session, Snapshot campaign, Query query, String filter)
      throws SQLException {
    String user = query.user();
    List<Object> texts = new ArrayList<>();
    String wanted =
        filter
            + anyIs(user == null ? query.key() : null, texts, "idem_key", "shared_key")
            + anyIs(query.reference(), texts, "reference")
            + anyIs(query.order(), texts, "idem_key", "shared_key", "reference");
    if (user != null) {
      Page<LedgerRow> own = UserRowTable.rows(session, campaign, query, user, wanted, texts);
      return cut(session, campaign, query, own.items(), own.next());
    }
    long after = cursor(query);
    Row.Mapper<LedgerRow> mapper = row -> ClaimTable.row(campaign, row);
    List<LedgerRow> found = new ArrayList<>();
    long started = session.ticker().nanos();
    while (after < campaign.version()
        && found.size() <= query.limit()
        && session.ticker().nanos() - started < SEARCH_NANOS) {
      long upTo = campaign.gaps().plus(after, WINDOW_SEQS);
      found.addAll(
          session.list(
              (ClaimTable.select(session, campaign, null) + " " + wanted)
                  + (" AND seq > " + after + " AND seq <= " + upTo)
                  + (" ORDER BY seq LIMIT " + (query.limit() + 1 - found.size())),
              mapper,
              texts.toArray()));
      after = upTo;
    }
    String next = after < campaign.version() ? Long.toString(after) : null;
    return cut(session, campaign, query, found, next);
  }

  private static Page<LedgerRow> cut(
      Session session, Snapshot campaign, Query query, List<LedgerRow> found, @Nullable String next)
      throws SQLException {
    if (found.size() > query.limit()) {
      found.subList(query.limit(), found.size()).clear();
      next = Long.toString(found.get(query.limit() - 1).seq());
    }
    return new Records.PageRecord<>(CodeTable.withCodes(session, campaign, found), next);
  }
}
