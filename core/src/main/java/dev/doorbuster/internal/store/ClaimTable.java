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
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of claims, draws and entries. */
final class ClaimTable {
  static final String KEY_INDEX = "doorbuster_claim_key";

  private static final String SELECT =
      "SELECT seq, user_id, idem_key, created_at, role, item_no, quantity, state, reference,"
          + " expires_at, confirmed_at, cancelled_at, draw_no, roll, chances_left, shared_key, group_seq,"
          + " group_size, refunded, first_expires_at, imported, tier, identities, charges, entry_item,"
          + " entry_state, weight, linked_seq FROM doorbuster_claim";
  private static final List<Role> ROLES = List.of(Role.ADMIN, Role.APP, Role.SYSTEM);
  private static final List<ClaimState> STATES =
      List.of(ClaimState.HELD, ClaimState.CONFIRMED, ClaimState.EXPIRED, ClaimState.CANCELLED);
  private static final List<EntryState> ENTRY_STATES =
      List.of(EntryState.WAITING, EntryState.SERVED, EntryState.WITHDRAWN, EntryState.SKIPPED);

  private ClaimTable() {}

  static int code(Role role) {
    return ROLES.indexOf(role);
  }

  static Role role(long code) {
    return ROLES.get((int) code);
  }

  static int code(ClaimState state) {
    return STATES.indexOf(state);
  }

  static int code(EntryState state) {
    return ENTRY_STATES.indexOf(state);
  }

  /** Starts a query for a campaign's rows, through an index or the primary key, up to an AND. */
  static String select(Session session, Snapshot campaign, @Nullable String index) {
    Dialect dialect = session.dialect();
    return SELECT + dialect.using(index) + " WHERE " + dialect.campaign(campaign.no()) + " AND";
  }

  static List<ClaimRow> bySeq(Session session, Snapshot campaign, Collection<Long> seqs)
      throws SQLException {
    List<ClaimRow> rows = new ArrayList<>();
    session.queryEach(
        select(session, campaign, null), RowFilter.seqs(seqs), row -> rows.add(row(campaign, row)));
    return rows;
  }

  /**
   * Reads the rows that belong with these: the rest of a basket or a batch, and an entry's claim.
   */
  static List<ClaimRow> related(
      Session session, Snapshot campaign, List<ClaimRow> rows, RecentHolds holds)
      throws SQLException {
    Set<Long> groups = new HashSet<>();
    Set<Long> served = new HashSet<>();
    Set<Long> seqs = new HashSet<>();
    // A win takes two sequence numbers, so a batch of draws may reach twice as far.
    int reach = campaign.settings().kind() == Kind.DRAW ? 2 : 1;
    for (ClaimRow row : rows) {
      ClaimRow.Origin origin = row.origin();
      if (origin.groupSize() > 1 && groups.add(origin.groupSeq())) {
        LongStream.range(0, (long) reach * origin.groupSize())
            .forEach(i -> seqs.add(origin.groupSeq() + i));
      }
      EntryRecord entry = row.entry();
      if (entry != null && entry.claimSeq() != 0) {
        served.add(entry.claimSeq());
      }
    }
    seqs.addAll(served);
    rows.forEach(row -> seqs.remove(row.seq()));
    List<ClaimRow> found = holds.read(session, campaign, seqs);
    found.removeIf(row -> !groups.contains(row.origin().groupSeq()) && !served.contains(row.seq()));
    return found;
  }

  static ClaimRow row(Snapshot campaign, Row row) throws SQLException {
    String rowKey = row.text(3);
    ClaimRow.Origin origin =
        new ClaimRow.Origin(
            row.number(1),
            row.text(2),
            requireNonNullElse(row.textOrNull(16), rowKey),
            rowKey,
            role(row.number(5)),
            row.number(4),
            row.number(17),
            (int) row.number(18),
            pairs(row.textOrNull(23)),
            imported(row.textOrNull(21)));
    ClaimRecord claim = row.number(6) == 0 ? null : claim(campaign, origin, row);
    Records.DrawRecord draw =
        row.number(13) == 0
            ? null
            : new Records.DrawRecord(
                campaign.id(),
                origin.user(),
                origin.key(),
                row.number(13),
                row.textOrNull(22),
                (int) row.number(14),
                claim,
                row.numberOrNull(15),
                Instant.ofEpochMilli(origin.createdAt()));
    EntryRecord entry = row.number(25) == 0 ? null : entry(campaign, origin, row);
    List<Charge> charges = new ArrayList<>(0);
    pairs(row.textOrNull(24))
        .forEach(
            (scope, period) ->
                charges.add(new Charge(Long.parseLong(scope), Long.parseLong(period))));
    return ClaimRow.read(origin, draw, new ClaimRow.State(claim, entry, charges, row.number(20)));
  }

  private static ClaimRecord claim(Snapshot campaign, ClaimRow.Origin origin, Row row)
      throws SQLException {
    int itemNo = (int) row.number(6);
    long expiresAt = row.number(10);
    return new ClaimRecord(
        campaign.id(),
        origin.seq(),
        origin.user(),
        origin.key(),
        row.textOrNull(9),
        itemNo,
        campaign.items().get(itemNo).id(),
        (int) row.number(7),
        campaign.settings().kind() == Kind.SALE ? origin.groupSeq() : 0,
        row.number(28),
        origin.createdAt(),
        STATES.get((int) row.number(8)),
        expiresAt,
        expiresAt == 0 ? origin.createdAt() : row.number(11),
        row.number(12),
        (int) row.number(19));
  }

  private static EntryRecord entry(Snapshot campaign, ClaimRow.Origin origin, Row row)
      throws SQLException {
    int itemNo = (int) row.number(25);
    return new EntryRecord(
        campaign.id(),
        origin.seq(),
        origin.user(),
        origin.key(),
        row.textOrNull(9),
        itemNo,
        campaign.items().get(itemNo).id(),
        (int) row.number(7),
        (int) row.number(27),
        Instant.ofEpochMilli(origin.createdAt()),
        ENTRY_STATES.get((int) row.number(26)),
        row.number(28),
        null,
        null,
        null);
  }

  private static ClaimRow.@Nullable Imported imported(@Nullable String text) {
    if (text == null) {
      return null;
    }
    String[] parts = text.split(",", -1);
    return new ClaimRow.Imported(
        Long.parseLong(parts[0]),
        STATES.get(Integer.parseInt(parts[1])),
        Integer.parseInt(parts[2]));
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
