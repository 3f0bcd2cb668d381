package dev.doorbuster.internal.store.events;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.Refund;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.EntryRow;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.LedgerRow;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import dev.doorbuster.internal.store.ClaimTable;
import dev.doorbuster.internal.store.RefundTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The later changes of claims and entries. Each event shows its row as that change left it. */
public final class RowChangeTable {
  /**
   * One stored change to a row.
   *
   * @param amount the expiry after an extension or a change of quantity, or all the units refunded
   *     up to a part refund
   * @param units the quantity after either of those; or a refund's, 0 if it was whole and restocked
   */
  private record Stored(
      EventHeader header, long rowSeq, long amount, long units, long unitsBefore) {}

  private RowChangeTable() {}

  static boolean stores(Change change) {
    return change instanceof Change.OfClaim || change instanceof Change.OfEntry;
  }

  public static void write(Writes writes, Diff diff, long id) {
    Rows rows = new Rows("doorbuster_claim_change");
    for (List<Journal.Numbered> sharing : SharedRows.of(diff.events())) {
      Change change = sharing.get(0).change();
      EventHeader.add(rows, diff, sharing.get(0), id).set("claim_seq", rowSeq(change));
      if (change instanceof Change.Extended extended) {
        rows.set("amount", extended.claim().expiresMillis())
            .set("units", extended.claim().quantity());
      } else if (change instanceof Change.Resized resized) {
        rows.set("amount", resized.claim().expiresMillis())
            .set("units", resized.claim().quantity())
            .set("units_before", resized.quantityBefore());
      } else if (change instanceof Change.Refunded refunded) {
        ClaimRecord claim = refunded.claim();
        long units = RefundTable.units(refunded.refund());
        rows.set("amount", change.type() == EventType.CLAIM_REFUNDED ? null : claim.partRefunded())
            .set("units", units == claim.quantity() ? null : units);
      } else if (sharing.size() > 1) {
        rows.set("amount", sharing.size() - 1).set("sharers", SharedRows.text(sharing));
      }
    }
    writes.insert(rows);
  }

  static long rowSeq(Change change) {
    return change instanceof Change.OfClaim of
        ? of.claim().seq()
        : ((Change.OfEntry) change).entry().seq();
  }

  /** Reads the changes in a range of sequence numbers. */
  static List<Event> between(Session session, Snapshot campaign, long after, long upTo)
      throws SQLException {
    List<Stored> changes =
        read(session, campaign, " seq > " + (after - SharedRows.REACH) + " AND seq <= " + upTo);
    changes.removeIf(change -> change.header.seq() <= after || change.header.seq() > upTo);
    return events(session, campaign, changes);
  }

  /** Reads the changes whose rows meet a condition. */
  static List<Event> where(Session session, Snapshot campaign, String condition, Object... args)
      throws SQLException {
    return events(session, campaign, read(session, campaign, condition, args));
  }

  private static List<Stored> read(
      Session session, Snapshot campaign, String condition, Object... args) throws SQLException {
    List<Stored> changes = new ArrayList<>();
    session.query(
        ("SELECT " + EventHeader.COLUMNS + ", claim_seq, amount, units, units_before, sharers")
            + (" FROM doorbuster_claim_change WHERE " + session.dialect().campaign(campaign.no()))
            + (" AND" + condition),
        row -> {
          EventHeader first = EventHeader.read(row);
          changes.add(
              new Stored(
                  first,
                  row.number("claim_seq"),
                  row.number("amount"),
                  row.number("units"),
                  row.number("units_before")));
          for (SharedRows.Sharer sharer : SharedRows.parse(row)) {
            EventHeader header =
                new EventHeader(sharer.seq(), first.type(), first.at(), first.note());
            changes.add(new Stored(header, sharer.claimSeq(), 0, 0, 0));
          }
        },
        args);
    return changes;
  }

  private static List<Event> events(Session session, Snapshot campaign, List<Stored> changes)
      throws SQLException {
    Map<Long, LedgerRow> rows = new HashMap<>();
    ClaimTable.bySeq(session, campaign, changes.stream().map(Stored::rowSeq).toList())
        .forEach(row -> rows.put(row.seq(), row));
    List<Event> events = new ArrayList<>();
    for (Stored change : changes) {
      LedgerRow row = rows.get(change.rowSeq);
      if (row instanceof EntryRow entered) {
        // An entry changes once, so it still is as that left it.
        events.add(change.header.event(campaign, entered.entry(), null, null));
      } else if (row instanceof ClaimRow held) {
        ClaimRecord after = asLeftBy(change, held);
        ClaimRecord before =
            change.unitsBefore == 0 ? null : after.withQuantity((int) change.unitsBefore);
        events.add(change.header.event(campaign, after, before, refund(change, held.claim())));
      } else {
        throw DoorbusterException.of(
            Code.UNAVAILABLE, "claim %s is missing from the ledger: run an audit", change.rowSeq);
      }
    }
    return events;
  }

  private static @Nullable Refund refund(Stored change, ClaimRecord claim) {
    EventType type = change.header.type();
    return type == EventType.CLAIM_REFUNDED || type == EventType.CLAIM_PARTLY_REFUNDED
        ? RefundTable.refund(change.units == 0 ? claim.quantity() : change.units)
        : null;
  }

  private static ClaimRecord asLeftBy(Stored change, ClaimRow row) {
    ClaimRecord claim = row.claim();
    long expires = claim.expiresMillis();
    long at = change.header.at();
    return switch (change.header.type()) {
      case CLAIM_EXTENDED, CLAIM_CHANGED ->
          claim
              .with(ClaimState.HELD, change.amount, 0, 0, 0)
              .withQuantity(change.units == 0 ? row.claimAsMade().quantity() : (int) change.units);
      case CLAIM_EXPIRED -> claim.with(ClaimState.EXPIRED, expires, 0, 0, 0);
      case CLAIM_CONFIRMED, CLAIM_CONFIRMED_LATE ->
          claim.with(ClaimState.CONFIRMED, expires, at, 0, 0);
      case CLAIM_PARTLY_REFUNDED ->
          claim.with(
              ClaimState.CONFIRMED, expires, claim.confirmedMillis(), 0, (int) change.amount);
      case CLAIM_CANCELLED, CLAIM_REFUNDED ->
          claim.with(ClaimState.CANCELLED, claim.confirmedMillis(), at);
      default ->
          throw new IllegalArgumentException(change.header.type() + " is no change of a claim");
    };
  }
}
