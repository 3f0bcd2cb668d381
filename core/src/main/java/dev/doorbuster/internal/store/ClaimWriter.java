package dev.doorbuster.internal.store;

import dev.doorbuster.Draw;
import dev.doorbuster.EntryState;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.rules.Charge;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.DrawRow;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Writes;
import dev.doorbuster.internal.store.events.EventIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the rows of claims, draws and entries. */
final class ClaimWriter {
  private ClaimWriter() {}

  static void write(Writes writes, Diff diff, long id) {
    long no = diff.before().no();
    Rows rows = new Rows("doorbuster_claim");
    for (LedgerRow row : diff.made()) {
      insert(rows.add(no).set("batch_id", EventIndex.mark(diff, row.seq(), id)), row);
    }
    writes.insert(rows);

    // Each row is moved from the state that it was read in, with one statement for all alike.
    String campaign = writes.dialect().campaign(no);
    Map<String, List<Long>> alike = new HashMap<>();
    for (Diff.Update update : diff.updates()) {
      String sql =
          update.to() instanceof EntryRow entered
              ? update(entered.entry(), campaign)
              : update((ClaimRow) update.from(), (ClaimRow) update.to(), campaign);
      alike.computeIfAbsent(sql, unused -> new ArrayList<>()).add(update.to().seq());
    }
    alike.forEach(
        (update, seqs) ->
            writes.updateEach(
                "UPDATE doorbuster_claim" + writes.dialect().using(null) + update,
                RowFilter.seqs(seqs),
                "claims"));
  }

  private static void insert(Rows rows, LedgerRow row) {
    LedgerRow.Origin origin = row.origin();
    rows.set("seq", origin.seq())
        .set("user_id", origin.user())
        .set("idem_key", origin.rowKey())
        .set("shared_key", origin.rowKey().equals(origin.key()) ? null : origin.key())
        .set("created_at", origin.createdAt())
        .set("role", ClaimTable.code(origin.role()))
        .set("group_seq", orNull(origin.groupSeq()))
        .set("group_size", orNull(origin.groupSize()))
        .set("identities", text(origin.identities()))
        .set("charges", text(row.charges()));
    if (row instanceof ClaimRow held) {
      ClaimRecord claim = held.claim();
      // A hold gets zeros for its later times. A row that grew would split its full page.
      boolean hold = claim.expiresMillis() != 0;
      rows.set("item_no", claim.itemNo())
          .set("quantity", claim.quantity())
          .set("state", ClaimTable.code(claim.state()))
          .set("reference", claim.reference())
          .set("expires_at", orNull(claim.expiresMillis()))
          .set("confirmed_at", hold ? Long.valueOf(claim.confirmedMillis()) : null)
          .set(
              "cancelled_at",
              hold ? Long.valueOf(claim.cancelledMillis()) : orNull(claim.cancelledMillis()))
          .set("refunded", orNull(claim.partRefunded()))
          .set("first_expires_at", orNull(held.standing().firstExpiry()))
          .set("first_quantity", orNull(held.standing().firstQuantity()))
          .set("added_lines", seqs(held.standing().addedLines()))
          .set("linked_seq", orNull(claim.entrySeq()));
    }
    if (row instanceof ClaimRow.Imported imported) {
      rows.set(
          "imported",
          imported.at() + "," + ClaimTable.code(imported.state()) + "," + imported.partRefunded());
    } else if (row instanceof DrawRow drawn) {
      Draw draw = drawn.draw();
      rows.set("draw_no", draw.number())
          .set("roll", draw.roll())
          .set("chances_left", draw.chancesLeft())
          .set("tier", draw.tier());
    } else if (row instanceof EntryRow entered) {
      EntryRecord entry = entered.entry();
      rows.set("entry_item", entry.itemNo())
          .set("quantity", entry.quantity())
          .set("entry_state", ClaimTable.code(entry.state()))
          .set("reference", entry.reference())
          .set("weight", entry.weight())
          .set("linked_seq", entry.claimSeq());
    }
  }

  /** Returns an update from its SET up to an AND. It has only numbers in it. */
  private static String update(EntryRecord entry, String campaign) {
    // The distance to its claim is shared by a run of entries that are served in order.
    return (" SET entry_state = " + ClaimTable.code(entry.state()))
        + (entry.claimSeq() == 0 ? "" : ", linked_seq = seq + " + (entry.claimSeq() - entry.seq()))
        + (" WHERE "
            + campaign
            + " AND entry_state = "
            + ClaimTable.code(EntryState.WAITING)
            + " AND");
  }

  private static String update(ClaimRow storedRow, ClaimRow wantedRow, String campaign) {
    ClaimRow.Standing stored = storedRow.standing();
    ClaimRow.Standing wanted = wantedRow.standing();
    ClaimRecord from = stored.claim();
    ClaimRecord to = wanted.claim();
    StringBuilder sql = new StringBuilder(" SET state = ").append(ClaimTable.code(to.state()));
    set(sql, "confirmed_at", from.confirmedMillis(), to.confirmedMillis());
    set(sql, "cancelled_at", from.cancelledMillis(), to.cancelledMillis());
    set(sql, "expires_at", from.expiresMillis(), to.expiresMillis());
    set(sql, "first_expires_at", stored.firstExpiry(), wanted.firstExpiry());
    set(sql, "refunded", from.partRefunded(), to.partRefunded());
    set(sql, "quantity", from.quantity(), to.quantity());
    set(sql, "first_quantity", stored.firstQuantity(), wanted.firstQuantity());
    set(sql, "charges", text(stored.charges()), text(wanted.charges()));
    set(sql, "added_lines", seqs(stored.addedLines()), seqs(wanted.addedLines()));
    set(
        sql,
        "identities",
        text(storedRow.origin().identities()),
        text(wantedRow.origin().identities()));
    return sql + " WHERE " + campaign + " AND state = " + ClaimTable.code(from.state()) + " AND";
  }

  private static void set(StringBuilder sql, String column, long from, long to) {
    if (from != to) {
      sql.append(", ").append(column).append(" = ").append(to);
    }
  }

  /** Only for texts of numbers, hex digits and checked ids, none of which can hold a quote. */
  private static void set(
      StringBuilder sql, String column, @Nullable String from, @Nullable String to) {
    if (!Objects.equals(from, to)) {
      sql.append(", ").append(column).append(" = ").append(to == null ? "NULL" : "'" + to + "'");
    }
  }

  private static @Nullable String seqs(List<Long> seqs) {
    return seqs.isEmpty()
        ? null
        : seqs.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  private static @Nullable String text(Map<String, String> identities) {
    return identities.isEmpty()
        ? null
        : identities.entrySet().stream()
            .map(pair -> pair.getKey() + ":" + pair.getValue())
            .collect(Collectors.joining(","));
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
