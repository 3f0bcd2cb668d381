package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.EntryState;
import dev.doorbuster.Event;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.ClaimRow;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The events of claims, draws and entries. Each shows its row as that event left it. */
final class RowEvents {
  private record RowChange(
      long seq, EventType type, long at, Note note, long rowSeq, long amount, long units) {}

  private RowEvents() {}

  /** Adds the events that made a row. */
  static void addMaking(Snapshot campaign, ClaimRow row, List<Event> events) {
    ClaimRow.Origin origin = row.origin();
    ClaimRow.Imported imported = origin.imported();
    Note note = Note.none().as(origin.role());
    long seq = origin.seq();
    long at = imported == null ? origin.createdAt() : imported.at();
    ClaimRecord claim = row.claimAsMade();
    Records.DrawRecord draw = row.draw();
    EntryRecord entry = row.entry();
    if (entry != null) {
      events.add(
          new Records.EventRecord(
              campaign.id(),
              seq,
              EventType.ENTRY_MADE,
              at,
              note,
              entry.with(EntryState.WAITING, 0)));
    }
    if (draw != null) {
      events.add(
          new Records.EventRecord(
              campaign.id(), seq++, EventType.DRAW_MADE, at, note, draw.with(claim)));
    }
    if (claim != null) {
      EventType type =
          imported != null
              ? EventType.CLAIM_IMPORTED
              : claim.state() == ClaimState.HELD ? EventType.CLAIM_HELD : EventType.CLAIM_CONFIRMED;
      events.add(new Records.EventRecord(campaign.id(), seq, type, at, note, claim));
    }
  }

  /** Reads the later changes of rows in a range of sequence numbers. */
  static List<Event> between(Session session, Snapshot campaign, long after, long upTo)
      throws SQLException {
    List<RowChange> changes =
        read(session, campaign, " seq > " + (after - SharedChanges.REACH) + " AND seq <= " + upTo);
    changes.removeIf(change -> change.seq <= after || change.seq > upTo);
    return events(session, campaign, changes);
  }

  /** Reads the later changes of rows that meet a condition. */
  static List<Event> changes(Session session, Snapshot campaign, String condition, Object... args)
      throws SQLException {
    return events(session, campaign, read(session, campaign, condition, args));
  }

  private static List<RowChange> read(
      Session session, Snapshot campaign, String condition, Object... args) throws SQLException {
    List<RowChange> changes = new ArrayList<>();
    session.query(
        "SELECT seq, type, changed_at, role, actor, reason, by_key, claim_seq, amount, units, sharers"
            + (" FROM doorbuster_claim_change WHERE " + session.dialect().campaign(campaign.no()))
            + (" AND" + condition),
        row -> {
          RowChange first =
              new RowChange(
                  row.number(1),
                  EventType.named(row.text(2)),
                  row.number(3),
                  ChangeTable.note(row),
                  row.number(8),
                  row.number(9),
                  row.number(10));
          changes.add(first);
          for (SharedChanges.Sharer sharer : SharedChanges.parse(first.seq, row.textOrNull(11))) {
            changes.add(
                new RowChange(
                    sharer.seq(), first.type, first.at, first.note, sharer.claimSeq(), 0, 0));
          }
        },
        args);
    return changes;
  }

  private static List<Event> events(Session session, Snapshot campaign, List<RowChange> changes)
      throws SQLException {
    Map<Long, ClaimRow> rows = new HashMap<>();
    ClaimTable.bySeq(session, campaign, changes.stream().map(RowChange::rowSeq).toList())
        .forEach(row -> rows.put(row.seq(), row));
    List<Event> events = new ArrayList<>();
    for (RowChange change : changes) {
      ClaimRow row = rows.get(change.rowSeq);
      if (row == null) {
        throw DoorbusterException.of(
            Code.UNAVAILABLE, "claim %s is missing from the ledger: run an audit", change.rowSeq);
      }
      // An entry changes once, so it still is as that left it.
      ClaimRecord claim = row.claim();
      Object data = claim == null ? requireNonNull(row.entry()) : asLeftBy(change, claim);
      boolean refunds =
          change.type == EventType.CLAIM_REFUNDED || change.type == EventType.CLAIM_PARTLY_REFUNDED;
      Refund refund =
          claim != null && refunds
              ? ChangeTable.refund(change.units == 0 ? claim.quantity() : change.units)
              : null;
      events.add(
          new Records.EventRecord(
              campaign.id(),
              change.seq,
              change.type.wireName(),
              Instant.ofEpochMilli(change.at),
              change.note,
              data,
              null,
              refund));
    }
    return events;
  }

  private static ClaimRecord asLeftBy(RowChange change, ClaimRecord claim) {
    long expires = claim.expiresMillis();
    return switch (change.type) {
      case CLAIM_EXTENDED -> claim.with(ClaimState.HELD, change.amount, 0, 0, 0);
      case CLAIM_EXPIRED -> claim.with(ClaimState.EXPIRED, expires, 0, 0, 0);
      case CLAIM_CONFIRMED, CLAIM_CONFIRMED_LATE ->
          claim.with(ClaimState.CONFIRMED, expires, change.at, 0, 0);
      case CLAIM_PARTLY_REFUNDED ->
          claim.with(
              ClaimState.CONFIRMED, expires, claim.confirmedMillis(), 0, (int) change.amount);
      case CLAIM_CANCELLED, CLAIM_REFUNDED ->
          claim.with(ClaimState.CANCELLED, claim.confirmedMillis(), change.at);
      case CAMPAIGN_CREATED,
          CAMPAIGN_EDITED,
          CAMPAIGN_PAUSED,
          CAMPAIGN_RESUMED,
          CAMPAIGN_ENDED,
          RAFFLE_CLOSED,
          RAFFLE_DRAWN,
          ITEM_ADDED,
          ITEM_EDITED,
          ITEM_REMOVED,
          ITEM_ADJUSTED,
          CLAIM_HELD,
          CLAIM_IMPORTED,
          ENTRY_MADE,
          ENTRY_WITHDRAWN,
          ENTRY_SKIPPED,
          DRAW_MADE,
          CHANCES_GIVEN,
          LOST ->
          throw new IllegalArgumentException(change.type + " is no change of a claim");
    };
  }
}
