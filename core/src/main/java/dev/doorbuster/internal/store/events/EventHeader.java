package dev.doorbuster.internal.store.events;

import dev.doorbuster.Event;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.store.ClaimTable;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The columns that both tables of changes have. */
record EventHeader(long seq, EventType type, long at, Note note) {
  static final String COLUMNS = "seq, type, changed_at, role, actor, reason, by_key";

  static EventHeader read(Row row) throws SQLException {
    Note note =
        Note.because(row.textOrNull("reason"))
            .by(row.textOrNull("actor"))
            .as(ClaimTable.role(row.number("role")))
            .withKey(row.textOrNull("by_key"));
    return new EventHeader(
        row.number("seq"), EventType.named(row.text("type")), row.number("changed_at"), note);
  }

  /** Starts the row of an event. */
  static Rows add(Rows rows, Diff diff, Journal.Numbered event, long id) {
    Note note = event.note();
    int itemNo = event.change().itemNo();
    return rows.add(diff.before().no())
        .set("seq", event.seq())
        .set("type", event.change().type().wireName())
        .set("changed_at", diff.now())
        .set("role", ClaimTable.code(note.role()))
        .set("actor", note.actor())
        .set("reason", note.reason())
        .set("by_key", note.key())
        .set("item_no", itemNo == 0 ? null : itemNo)
        .set("batch_id", EventIndex.mark(diff, event.seq(), id));
  }

  Event event(Snapshot campaign, Object data, @Nullable Object before, @Nullable Refund refund) {
    return new Records.EventRecord(
        campaign.id(), seq, type.wireName(), Instant.ofEpochMilli(at), note, data, before, refund);
  }
}
