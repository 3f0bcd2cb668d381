package dev.doorbuster.internal.access;

import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Role;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.access.LogEntry;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The log's table, and the entries that wait for it: rate limits work without the database. */
final class LedgerLog {
  private static final Logger LOG = LoggerFactory.getLogger(LedgerLog.class);
  private static final String COLUMNS =
      "seq, logged_at, action, subject, detail, role, key_name, actor, reason, entry_id";
  private static final int WAITING_MAX = 10_000;
  private static final int BATCH_MAX = 400;
  private static final int DETAIL_CHARS_MAX = 2_000;

  /** An entry that has no place in the log yet. */
  record Draft(
      long id, long at, LogAction action, String subject, @Nullable String detail, Note note) {
    static Draft of(long at, LogAction action, String subject, @Nullable String detail, Note note) {
      return new Draft(
          ThreadLocalRandom.current().nextLong(),
          at,
          action,
          Inputs.text("subject", subject),
          detail == null || detail.length() <= DETAIL_CHARS_MAX
              ? detail
              : detail.substring(0, DETAIL_CHARS_MAX) + "...",
          note);
    }

    @Override
    public String toString() {
      return action.wireName()
          + (" " + Inputs.quote(subject))
          + (detail == null ? "" : " " + Inputs.quote(detail))
          + (note.key() == null ? "" : " with the key " + note.key())
          + (note.actor() == null ? "" : " by " + Inputs.quote(note.actor()))
          + (note.reason() == null ? "" : " because " + Inputs.quote(note.reason()));
    }
  }

  private record LogRecord(
      long seq, Instant at, LogAction action, String subject, @Nullable String detail, Note note)
      implements LogEntry {}

  private final Database database;
  private final BlockingQueue<Draft> waiting = new LinkedBlockingQueue<>(WAITING_MAX);

  LedgerLog(Database database) {
    this.database = database;
  }

  void record(Draft draft) {
    // A shop may reset a key at every sign-in, so resets go in batches and never wait for SQL.
    boolean frequent = draft.action == LogAction.LIMIT_RESET;
    if (!waiting.offer(draft)) {
      LOG.warn("{} entries wait for the ledger's log, which loses this: {}", WAITING_MAX, draft);
    } else if (!frequent) {
      LOG.info("{}", draft);
      remember(draft);
      flush();
    }
  }

  /** Has an entry written again if a failover loses it. */
  void remember(Draft draft) {
    database.redo().remember("log " + draft.id, 1, session -> append(session, List.of(draft)));
  }

  /** Writes a batch of what waits, and tells whether there was one. It stays if the write fails. */
  boolean flush() {
    List<Draft> batch = waiting.stream().limit(BATCH_MAX).toList();
    if (batch.isEmpty()) {
      return false;
    }
    try {
      database.writeIdempotently(session -> append(session, batch));
      batch.forEach(waiting::remove);
      return true;
    } catch (DoorbusterException e) {
      LOG.debug("The log's entries go on waiting", e);
      return false;
    }
  }

  void close() {
    boolean more = true;
    for (int batch = 0; more && batch < WAITING_MAX / BATCH_MAX; batch++) {
      more = flush();
    }
    waiting.forEach(draft -> LOG.warn("The ledger's log loses this: {}", draft));
  }

  /** Adds the entries that are not in the log yet, and returns the last number. */
  static long append(Session session, List<Draft> drafts) throws SQLException {
    KeyTable.lock(session);
    Set<Long> written = new HashSet<>();
    session.queryEach(
        "SELECT entry_id FROM doorbuster_log WHERE",
        RowFilter.of("entry_id", drafts.stream().map(Draft::id).toList()),
        row -> written.add(row.number()));
    long seq = session.number("SELECT MAX(seq) FROM doorbuster_log");
    Rows rows = new Rows("doorbuster_log");
    for (Draft draft : drafts) {
      if (written.add(draft.id)) {
        Note note = draft.note;
        rows.add()
            .set("seq", ++seq)
            .set("logged_at", draft.at)
            .set("action", draft.action.name())
            .set("subject", draft.subject)
            .set("detail", draft.detail)
            .set("role", note.role().name())
            .set("key_name", note.key())
            .set("actor", note.actor())
            .set("reason", note.reason())
            .set("entry_id", draft.id);
      }
    }
    session.insert(rows);
    return seq;
  }

  Page<LogEntry> read(Query query) {
    String after = query.after();
    if (after != null && !after.matches("[0-9]{1,18}")) {
      throw DoorbusterException.invalid(
          "after", "%s is not a cursor from this list", Inputs.quote(after));
    }
    flush();
    List<LogEntry> found =
        database.read(
            session ->
                session.list(
                    ("SELECT " + COLUMNS + " FROM doorbuster_log WHERE seq < ?")
                        + (" ORDER BY seq DESC LIMIT " + (query.limit() + 1)),
                    LedgerLog::entry,
                    after == null ? Long.MAX_VALUE : Long.parseLong(after)));
    return LedgerKeys.page(found, query, entry -> Long.toString(entry.seq()));
  }

  private static LogEntry entry(Row row) throws SQLException {
    return new LogRecord(
        row.number("seq"),
        Instant.ofEpochMilli(row.number("logged_at")),
        LogAction.valueOf(row.text("action")),
        row.text("subject"),
        row.textOrNull("detail"),
        Note.because(row.textOrNull("reason"))
            .by(row.textOrNull("actor"))
            .as(Role.valueOf(row.text("role")))
            .withKey(row.textOrNull("key_name")));
  }
}
