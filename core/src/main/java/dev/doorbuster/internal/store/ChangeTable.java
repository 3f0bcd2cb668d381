package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Event;
import dev.doorbuster.Note;
import dev.doorbuster.internal.model.ClaimRecord;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.WorkingSet;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The rows of events that are not the making of a claim or a draw. */
final class ChangeTable {
  static final String KEY_INDEX = "doorbuster_change_key";

  private ChangeTable() {}

  /** Starts a query for changes of a campaign, its items and chances, up to an AND. */
  static String select(Session session, Snapshot campaign, @Nullable String index) {
    Dialect dialect = session.dialect();
    return "SELECT seq, type, changed_at, role, actor, reason, user_id, idem_key, data, by_key FROM doorbuster_change"
        + (dialect.using(index) + " WHERE " + dialect.campaign(campaign.no()) + " AND");
  }

  static Event event(Snapshot campaign, Row row) throws SQLException {
    long seq = row.number(1);
    EventType type = EventType.named(row.text(2));
    Instant at = Instant.ofEpochMilli(row.number(3));
    Object data =
        Codec.data(campaign, type, seq, at, row.text(7), key(row), Codec.parse(row.text(9)));
    return new Records.EventRecord(campaign.id(), seq, type.wireName(), at, note(row, 10), data);
  }

  static String key(Row row) throws SQLException {
    return requireNonNullElse(row.textOrNull(8), "");
  }

  /** Reads role, actor and reason, which are columns 4 to 6. */
  static Note note(Row row, int keyColumn) throws SQLException {
    return Note.because(row.textOrNull(6))
        .by(row.textOrNull(5))
        .as(ClaimTable.role(row.number(4)))
        .withKey(row.textOrNull(keyColumn));
  }

  static void insert(Writes writes, WorkingSet work, long batchId) {
    if (work.changes().isEmpty()) {
      return;
    }
    long no = work.before().no();
    Rows ofClaims =
        new Rows(
            "doorbuster_claim_change",
            "campaign_no",
            "seq",
            "type",
            "changed_at",
            "role",
            "actor",
            "reason",
            "by_key",
            "item_no",
            "batch_id",
            "claim_seq");
    Rows others =
        new Rows(
            "doorbuster_change",
            "campaign_no",
            "seq",
            "type",
            "changed_at",
            "role",
            "actor",
            "reason",
            "by_key",
            "item_no",
            "batch_id",
            "user_id",
            "idem_key",
            "data_chars",
            "data");
    for (Change change : work.changes()) {
      Note note = change.note();
      String type = change.type().wireName();
      int role = ClaimTable.code(note.role());
      Long mark = WriteSet.mark(work, change.seq(), batchId);
      if (change.data() instanceof ClaimRecord claim) {
        ofClaims.add(
            no,
            change.seq(),
            type,
            work.now(),
            role,
            note.actor(),
            note.reason(),
            note.key(),
            change.itemNo(),
            mark,
            claim.seq());
      } else {
        String data = Codec.data(change.data()).toString();
        others.add(
            no,
            change.seq(),
            type,
            work.now(),
            role,
            note.actor(),
            note.reason(),
            note.key(),
            change.itemNo() == 0 ? null : change.itemNo(),
            mark,
            change.user(),
            change.key(),
            data.length(),
            data);
      }
    }
    writes.insert(ofClaims);
    writes.insert(others);
  }
}
