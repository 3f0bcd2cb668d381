package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Draw;
import dev.doorbuster.EntryState;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.rules.Charge;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Writes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the rows of claims, draws and entries. */
final class ClaimWriter {
  private static final String[] COLUMNS = {
    "campaign_no",
    "seq",
    "user_id",
    "idem_key",
    "created_at",
    "role",
    "batch_id",
    "item_no",
    "quantity",
    "state",
    "reference",
    "expires_at",
    "confirmed_at",
    "cancelled_at",
    "draw_no",
    "roll",
    "chances_left",
    "shared_key",
    "group_seq",
    "group_size",
    "refunded",
    "first_expires_at",
    "imported",
    "tier",
    "identities",
    "charges",
    "entry_item",
    "entry_state",
    "weight",
    "linked_seq"
  };

  private ClaimWriter() {}

  static void write(Writes writes, WorkingSet work, long batchId) {
    if (work.made().isEmpty() && work.read().isEmpty()) {
      return;
    }
    Long no = work.before().no();
    Rows rows = new Rows("doorbuster_claim", COLUMNS);
    for (ClaimRow row : work.made()) {
      rows.add(values(no, row, WriteSet.mark(work, row.seq(), batchId)));
    }
    // Each row is moved from the state that it was read in, with one statement for all that are
    // alike.
    String campaign = writes.dialect().campaign(no);
    Map<String, List<Long>> alike = new HashMap<>();
    for (ClaimRow row : work.read()) {
      ClaimRow.State from = requireNonNull(row.stored());
      ClaimRow.State to = row.state();
      if (from.equals(to)) {
        continue;
      }
      alike.computeIfAbsent(update(from, to, campaign), unused -> new ArrayList<>()).add(row.seq());
    }
    writes.insert(rows);
    alike.forEach(
        (update, seqs) ->
            writes.updateEach(
                "UPDATE doorbuster_claim" + writes.dialect().using(null) + update,
                RowFilter.seqs(seqs),
                "claims"));
  }

  private static @Nullable Object[] values(Long campaignNo, ClaimRow made, @Nullable Long mark) {
    ClaimRow.Origin origin = made.origin();
    @Nullable Object[] row = new Object[COLUMNS.length];
    row[0] = campaignNo;
    row[1] = origin.seq();
    row[2] = origin.user();
    row[3] = origin.rowKey();
    row[4] = origin.createdAt();
    row[5] = ClaimTable.code(origin.role());
    row[6] = mark;
    ClaimRecord claim = made.claim();
    if (claim != null) {
      row[7] = claim.itemNo();
      row[8] = claim.quantity();
      row[9] = ClaimTable.code(claim.state());
      row[10] = claim.reference();
      row[11] = orNull(claim.expiresMillis());
      // A hold gets zeros for its later times. A row that grew would split its full page.
      boolean hold = claim.expiresMillis() != 0;
      row[12] = hold ? Long.valueOf(claim.confirmedMillis()) : null;
      row[13] = hold ? Long.valueOf(claim.cancelledMillis()) : orNull(claim.cancelledMillis());
      row[20] = orNull(claim.partRefunded());
      row[21] = orNull(made.state().firstExpiry());
      row[29] = orNull(claim.entrySeq());
    }
    Draw draw = made.draw();
    if (draw != null) {
      row[14] = draw.number();
      row[15] = draw.roll();
      row[16] = draw.chancesLeft();
      row[23] = draw.tier();
    }
    EntryRecord entry = made.entry();
    if (entry != null) {
      row[8] = entry.quantity();
      row[10] = entry.reference();
      row[26] = entry.itemNo();
      row[27] = ClaimTable.code(entry.state());
      row[28] = entry.weight();
      row[29] = entry.claimSeq();
    }
    ClaimRow.Imported imported = origin.imported();
    row[17] = origin.rowKey().equals(origin.key()) ? null : origin.key();
    row[18] = orNull(origin.groupSeq());
    row[19] = orNull(origin.groupSize());
    row[22] =
        imported == null
            ? null
            : imported.at()
                + ","
                + ClaimTable.code(imported.state())
                + ","
                + imported.partRefunded();
    row[24] =
        origin.identities().isEmpty()
            ? null
            : origin.identities().entrySet().stream()
                .map(pair -> pair.getKey() + ":" + pair.getValue())
                .collect(Collectors.joining(","));
    row[25] = text(made.charges());
    return row;
  }

  /** Returns an update from its SET up to an AND. It has only numbers in it. */
  private static String update(ClaimRow.State stored, ClaimRow.State state, String campaign) {
    EntryRecord entry = state.entry();
    if (entry != null) {
      // The distance to its claim is shared by a run of entries that are served in order.
      return (" SET entry_state = " + ClaimTable.code(entry.state()))
          + (entry.claimSeq() == 0
              ? ""
              : ", linked_seq = seq + " + (entry.claimSeq() - entry.seq()))
          + (" WHERE "
              + campaign
              + " AND entry_state = "
              + ClaimTable.code(EntryState.WAITING)
              + " AND");
    }
    ClaimRecord from = requireNonNull(stored.claim());
    ClaimRecord to = requireNonNull(state.claim());
    StringBuilder sql = new StringBuilder(" SET state = ").append(ClaimTable.code(to.state()));
    set(sql, "confirmed_at", from.confirmedMillis(), to.confirmedMillis());
    set(sql, "cancelled_at", from.cancelledMillis(), to.cancelledMillis());
    set(sql, "expires_at", from.expiresMillis(), to.expiresMillis());
    set(sql, "first_expires_at", stored.firstExpiry(), state.firstExpiry());
    set(sql, "refunded", from.partRefunded(), to.partRefunded());
    if (!stored.charges().equals(state.charges())) {
      sql.append(", charges = ")
          .append(state.charges().isEmpty() ? "NULL" : "'" + text(state.charges()) + "'");
    }
    return sql + " WHERE " + campaign + " AND state = " + ClaimTable.code(from.state()) + " AND";
  }

  private static void set(StringBuilder sql, String column, long from, long to) {
    if (from != to) {
      sql.append(", ").append(column).append(" = ").append(to);
    }
  }

  private static @Nullable String text(List<Charge> charges) {
    return charges.isEmpty()
        ? null
        : charges.stream()
            .map(charge -> charge.scope() + ":" + charge.period())
            .collect(Collectors.joining(","));
  }

  private static @Nullable Long orNull(long value) {
    return value == 0 ? null : value;
  }
}
