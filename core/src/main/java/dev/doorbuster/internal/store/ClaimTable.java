package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.ClaimState;
import dev.doorbuster.EntryState;
import dev.doorbuster.Kind;
import dev.doorbuster.Role;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Charge;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.DrawRow;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of claims, draws and entries. */
public final class ClaimTable {
  public static final String KEY_INDEX = "doorbuster_claim_key";

  private static final String SELECT =
      "SELECT seq, user_id, idem_key, created_at, role, item_no, quantity, state, reference,"
          + " expires_at, confirmed_at, cancelled_at, draw_no, roll, chances_left, shared_key, group_seq,"
          + " group_size, refunded, first_expires_at, imported, tier, identities, charges, entry_item,"
          + " entry_state, weight, linked_seq, first_quantity, added_lines FROM doorbuster_claim";

  private static final List<Role> ROLES = List.of(Role.ADMIN, Role.APP, Role.SYSTEM);
  private static final List<ClaimState> STATES =
      List.of(ClaimState.HELD, ClaimState.CONFIRMED, ClaimState.EXPIRED, ClaimState.CANCELLED);
  private static final List<EntryState> ENTRY_STATES =
      List.of(EntryState.WAITING, EntryState.SERVED, EntryState.WITHDRAWN, EntryState.SKIPPED);

  private ClaimTable() {}

  public static int code(Role role) {
    return ROLES.indexOf(role);
  }

  public static Role role(long code) {
    return ROLES.get((int) code);
  }

  static int code(ClaimState state) {
    return STATES.indexOf(state);
  }

  static int code(EntryState state) {
    return ENTRY_STATES.indexOf(state);
  }

  /** Starts a query for a campaign's rows, through an index or the primary key, up to an AND. */
  public static String select(Session session, Snapshot campaign, @Nullable String index) {
    Dialect dialect = session.dialect();
    return SELECT + dialect.using(index) + " WHERE " + dialect.campaign(campaign.no()) + " AND";
  }

  public static List<LedgerRow> bySeq(Session session, Snapshot campaign, Collection<Long> seqs)
      throws SQLException {
    List<LedgerRow> rows = new ArrayList<>();
    if (!seqs.isEmpty()) {
      session.queryEach(
          select(session, campaign, null),
          RowFilter.seqs(seqs),
          row -> rows.add(row(campaign, row)));
    }
    return rows;
  }

  /**
   * Reads the rows that belong with these: the rest of a basket or a batch, and an entry's claim.
   */
  static List<LedgerRow> related(
      Session session, Snapshot campaign, List<LedgerRow> rows, RecentHolds holds)
      throws SQLException {
    Set<Long> groups = new HashSet<>();
    Set<Long> served = new HashSet<>();
    Set<Long> seqs = new HashSet<>();
    for (LedgerRow row : rows) {
      if ((row.origin().groupSize() > 1 || (row instanceof ClaimRow line && line.addedLater()))
          && groups.add(row.origin().groupSeq())) {
        groupSeqs(campaign, row).forEach(seqs::add);
      }
      if (row instanceof EntryRow entered && entered.entry().claimSeq() != 0) {
        served.add(entered.entry().claimSeq());
      }
    }
    seqs.addAll(served);
    rows.forEach(row -> seqs.remove(row.seq()));
    List<LedgerRow> found = holds.read(session, campaign, seqs);
    found.removeIf(row -> !groups.contains(row.origin().groupSeq()) && !served.contains(row.seq()));
    Set<Long> added =
        Stream.concat(rows.stream(), found.stream())
            .flatMap(row -> addedLines(row).stream())
            .collect(Collectors.toCollection(HashSet::new));
    rows.forEach(row -> added.remove(row.seq()));
    found.addAll(holds.read(session, campaign, added));
    return found;
  }

  static List<Long> addedLines(LedgerRow row) {
    return row instanceof ClaimRow line ? line.standing().addedLines() : List.of();
  }

  /** Returns where the rows of a row's group may be. A win takes two sequence numbers. */
  static LongStream groupSeqs(Snapshot campaign, LedgerRow row) {
    long reach = (campaign.settings().kind() == Kind.DRAW ? 2L : 1L) * row.origin().groupSize();
    return LongStream.range(row.origin().groupSeq(), row.origin().groupSeq() + reach);
  }

  public static LedgerRow row(Snapshot campaign, Row row) throws SQLException {
    String rowKey = row.text("idem_key");
    LedgerRow.Origin origin =
        new LedgerRow.Origin(
            row.number("seq"),
            row.text("user_id"),
            requireNonNullElse(row.textOrNull("shared_key"), rowKey),
            rowKey,
            role(row.number("role")),
            row.number("created_at"),
            row.number("group_seq"),
            (int) row.number("group_size"),
            pairs(row.textOrNull("identities")));
    List<Charge> charges = new ArrayList<>(0);
    pairs(row.textOrNull("charges"))
        .forEach(
            (scope, period) ->
                charges.add(new Charge(Long.parseLong(scope), Long.parseLong(period))));
    if (row.number("entry_item") != 0) {
      return new EntryRow(origin, entry(campaign, origin, row), charges);
    }
    if (row.number("item_no") == 0) {
      return new DrawRow.Blank(origin, draw(campaign, origin, row));
    }
    ClaimRecord claim = claim(campaign, origin, row);
    String added = row.textOrNull("added_lines");
    ClaimRow.Standing standing =
        new ClaimRow.Standing(
            claim,
            charges,
            row.number("first_expires_at"),
            (int) row.number("first_quantity"),
            added == null
                ? List.of()
                : Stream.of(added.split(",", -1)).map(Long::valueOf).toList());
    if (campaign.settings().kind() == Kind.DRAW) {
      return new ClaimRow.Won(origin, standing, draw(campaign, origin, row).with(claim));
    }
    String imported = row.textOrNull("imported");
    if (imported == null) {
      return new ClaimRow.Ordered(origin, standing);
    }
    String[] parts = imported.split(",", -1);
    return new ClaimRow.Imported(
        origin,
        standing,
        Long.parseLong(parts[0]),
        STATES.get(Integer.parseInt(parts[1])),
        Integer.parseInt(parts[2]));
  }

  private static ClaimRecord claim(Snapshot campaign, LedgerRow.Origin origin, Row row)
      throws SQLException {
    int itemNo = (int) row.number("item_no");
    long expiresAt = row.number("expires_at");
    return new ClaimRecord(
        campaign.id(),
        origin.seq(),
        origin.user(),
        origin.key(),
        row.textOrNull("reference"),
        itemNo,
        campaign.items().get(itemNo).id(),
        (int) row.number("quantity"),
        campaign.settings().kind() == Kind.SALE ? origin.groupSeq() : 0,
        row.number("linked_seq"),
        origin.createdAt(),
        STATES.get((int) row.number("state")),
        expiresAt,
        expiresAt == 0 ? origin.createdAt() : row.number("confirmed_at"),
        row.number("cancelled_at"),
        (int) row.number("refunded"),
        List.of());
  }

  private static Records.DrawRecord draw(Snapshot campaign, LedgerRow.Origin origin, Row row)
      throws SQLException {
    return new Records.DrawRecord(
        campaign.id(),
        origin.user(),
        origin.key(),
        row.number("draw_no"),
        row.textOrNull("tier"),
        (int) row.number("roll"),
        null,
        row.numberOrNull("chances_left"),
        Instant.ofEpochMilli(origin.createdAt()));
  }

  private static EntryRecord entry(Snapshot campaign, LedgerRow.Origin origin, Row row)
      throws SQLException {
    int itemNo = (int) row.number("entry_item");
    return new EntryRecord(
        campaign.id(),
        origin.seq(),
        origin.user(),
        origin.key(),
        row.textOrNull("reference"),
        itemNo,
        campaign.items().get(itemNo).id(),
        (int) row.number("quantity"),
        (int) row.number("weight"),
        Instant.ofEpochMilli(origin.createdAt()),
        ENTRY_STATES.get((int) row.number("entry_state")),
        row.number("linked_seq"),
        null,
        null,
        null);
  }

  /** Reads {@code a:b,c:d}. */
  private static Map<String, String> pairs(@Nullable String text) {
    if (text == null) {
      return Map.of();
    }
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String pair : text.split(",", -1)) {
      pairs.put(pair.substring(0, pair.indexOf(':')), pair.substring(pair.indexOf(':') + 1));
    }
    return pairs;
  }
}
