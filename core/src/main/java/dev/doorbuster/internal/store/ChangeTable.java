package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Event;
import dev.doorbuster.Note;
import dev.doorbuster.Refund;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EntryRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of events that are not the making of a claim, a draw or an entry. */
final class ChangeTable {
  static final String KEY_INDEX = "doorbuster_change_key";

  /** A row of the changes of a campaign, its items and chances. */
  record Stored(
      long seq, EventType type, long at, Note note, String user, String key, String data) {}

  private ChangeTable() {}

  /** Reads the events with some keys, through an index or the primary key. */
  static List<Event> events(
      Session session,
      Snapshot campaign,
      @Nullable String index,
      RowFilter keys,
      BiConsumer<Stored, Event> each)
      throws SQLException {
    Dialect dialect = session.dialect();
    List<Stored> rows = new ArrayList<>();
    session.queryEach(
        "SELECT seq, type, changed_at, role, actor, reason, by_key, user_id, idem_key, data FROM doorbuster_change"
            + (dialect.using(index) + " WHERE " + dialect.campaign(campaign.no()) + " AND"),
        keys,
        row ->
            rows.add(
                new Stored(
                    row.number(1),
                    EventType.named(row.text(2)),
                    row.number(3),
                    note(row),
                    row.text(8),
                    requireNonNullElse(row.textOrNull(9), ""),
                    row.text(10))));
    List<Event> events = new ArrayList<>();
    for (Stored row : rows) {
      events.add(EventData.event(session, campaign, row));
      each.accept(row, events.get(events.size() - 1));
    }
    return events;
  }

  /** Reads role, actor, reason and key, which are columns 4 to 7. */
  static Note note(Row row) throws SQLException {
    return Note.because(row.textOrNull(6))
        .by(row.textOrNull(5))
        .as(ClaimTable.role(row.number(4)))
        .withKey(row.textOrNull(7));
  }

  static Refund refund(long units) {
    return new Refund(Math.abs(units), units > 0);
  }

  private static long units(Refund refund) {
    return refund.restock() ? refund.units() : -refund.units();
  }

  static void insert(Writes writes, WorkingSet work, long batchId) {
    if (work.changes().isEmpty()) {
      return;
    }
    long no = work.before().no();
    Rows ofRows = rows("doorbuster_claim_change", "claim_seq", "amount", "units", "sharers");
    Rows others = rows("doorbuster_change", "user_id", "idem_key", "data_chars", "data");
    Rows refunds = new Rows("doorbuster_refund", "campaign_no", "claim_seq", "idem_key", "units");
    for (List<Change> sharing : SharedChanges.byRow(work)) {
      Change change = sharing.get(0);
      Change.Cause cause = change.cause();
      Note note = cause.note();
      @Nullable Object[] row = {
        no,
        change.seq(),
        cause.type().wireName(),
        work.now(),
        ClaimTable.code(note.role()),
        note.actor(),
        note.reason(),
        note.key(),
        change.itemNo() == 0 ? null : change.itemNo(),
        WriteSet.mark(work, change.seq(), batchId),
        null,
        null,
        null,
        null
      };
      if (cause.type().subject() != EventType.Subject.ROW) {
        String data = EventData.json(change).toString();
        row[10] = change.user();
        row[11] = cause.key();
        row[12] = EventData.chars(change, data);
        row[13] = data;
        others.add(row);
        continue;
      }
      if (change.data() instanceof ClaimRecord claim) {
        Refund refund = cause.refund();
        row[10] = claim.seq();
        if (cause.type() == EventType.CLAIM_EXTENDED) {
          row[11] = claim.expiresMillis();
        } else if (cause.type() == EventType.CLAIM_PARTLY_REFUNDED) {
          row[11] = claim.partRefunded();
        } else if (sharing.size() > 1) {
          row[11] = sharing.size() - 1;
          row[13] = SharedChanges.text(sharing);
        }
        row[12] = refund == null || units(refund) == claim.quantity() ? null : units(refund);
        if (refund != null && cause.key() != null) {
          refunds.add(no, claim.seq(), cause.key(), units(refund));
        }
      } else {
        row[10] = ((EntryRecord) change.data()).seq();
      }
      ofRows.add(row);
    }
    writes.insert(ofRows);
    writes.insert(others);
    writes.insert(refunds);
  }

  private static Rows rows(String table, String... own) {
    Stream<String> shared =
        Stream.of(
            "campaign_no",
            "seq",
            "type",
            "changed_at",
            "role",
            "actor",
            "reason",
            "by_key",
            "item_no",
            "batch_id");
    return new Rows(table, Stream.concat(shared, Stream.of(own)).toArray(String[]::new));
  }
}
