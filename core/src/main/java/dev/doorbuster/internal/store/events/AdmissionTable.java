package dev.doorbuster.internal.store.events;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Event;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.room.Admission;
import dev.doorbuster.internal.rules.room.PassExpiry;
import dev.doorbuster.internal.rules.room.Passes;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import dev.doorbuster.internal.store.Reading;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The passes that a waiting room has given out. Each row is also its event. */
public final class AdmissionTable {
  private static final String TABLE = "doorbuster_admission";
  private static final int EXPIRIES_MAX = 2000;

  private AdmissionTable() {}

  public static void read(Reading reading) throws SQLException {
    Session session = reading.session();
    List<String> tickets =
        reading.take(Admission.Of.class).stream().map(Admission.Of::ticket).toList();
    if (!tickets.isEmpty()) {
      session.queryEach(
          "SELECT seq, ticket, pass_no, admitted_at, expires_at, open_until, user_id FROM "
              + TABLE
              + session.dialect().using(TABLE + "_ticket")
              + reading.where()
              + " AND",
          RowFilter.of("ticket", tickets),
          row -> {
            Admission.Of of = new Admission.Of(row.text("ticket"));
            Admission other = reading.loaded().get(of);
            if (other == null || other.number() < row.number("pass_no")) {
              reading
                  .loaded()
                  .put(
                      of,
                      new Admission(
                          row.number("seq"),
                          of.ticket(),
                          (int) row.number("pass_no"),
                          row.number("admitted_at"),
                          row.number("expires_at"),
                          row.number("open_until") != 0,
                          row.textOrNull("user_id")));
            }
          });
    }
    for (PassExpiry.Search search : reading.take(PassExpiry.Search.class)) {
      reading.loaded().put(search, due(reading));
    }
  }

  private static PassExpiry.Found due(Reading reading) throws SQLException {
    Session session = reading.session();
    String open =
        " FROM "
            + TABLE
            + session.dialect().using(TABLE + "_open")
            + reading.where()
            + " AND open_until > ";
    long now = reading.draft().now();
    List<Long> seqs =
        session.list(
            "SELECT seq"
                + open
                + "0 AND open_until <= "
                + now
                + " ORDER BY open_until LIMIT "
                + EXPIRIES_MAX,
            Row::number);
    Long next =
        seqs.size() == EXPIRIES_MAX
            ? Long.valueOf(now)
            : session.one(
                "SELECT open_until" + open + now + " ORDER BY open_until LIMIT 1", Row::number);
    return new PassExpiry.Found(seqs, requireNonNullElse(next, Snapshot.NEVER));
  }

  public static void write(Writes writes, Diff diff, long id) {
    if (diff.values().isEmpty()) {
      return;
    }
    Rows made = new Rows(TABLE);
    Rows used = new Rows(TABLE);
    diff.forEach(
        Admission.Of.class,
        (of, admission) ->
            (admission.seq() > diff.before().version() ? made : used)
                .add(diff.before().no())
                .set("seq", admission.seq())
                .set("ticket", admission.ticket())
                .set("pass_no", admission.number())
                .set("admitted_at", admission.admittedAt())
                .set("expires_at", admission.expiresAt())
                .set("open_until", admission.open() ? admission.expiresAt() : 0)
                .set("user_id", admission.owner())
                .set("batch_id", EventIndex.mark(diff, admission.seq(), id)));
    Dialect dialect = writes.dialect();
    writes.insert(made);
    // One statement gives each of them its own owner.
    writes.insert(
        used,
        dialect.onDuplicate("campaign_no, seq")
            + "open_until = 0, user_id = "
            + dialect.proposed("user_id"));
    diff.forEach(
        PassExpiry.Search.class,
        (search, found) ->
            writes.updateEach(
                "UPDATE "
                    + TABLE
                    + " SET open_until = 0 WHERE "
                    + dialect.campaign(diff.before().no())
                    + " AND",
                RowFilter.seqs(found.seqs()),
                "the passes that ran out"));
  }

  /** Reads the events in a range of sequence numbers. */
  static List<Event> between(Session session, Snapshot campaign, long after, long upTo)
      throws SQLException {
    return campaign.states().get(Passes.NONE).admitted() == 0
        ? List.of()
        : session.list(
            "SELECT seq, admitted_at, expires_at FROM "
                + TABLE
                + " WHERE "
                + session.dialect().campaign(campaign.no())
                + " AND seq > "
                + after
                + " AND seq <= "
                + upTo,
            row ->
                new Records.EventRecord(
                    campaign.id(),
                    row.number("seq"),
                    EventType.VISITOR_ADMITTED,
                    row.number("admitted_at"),
                    Journal.BY_SYSTEM,
                    Map.of("passExpiresAt", Instant.ofEpochMilli(row.number("expires_at")))));
  }

  /** Recounts the passes, and returns how the campaign's counts differ. */
  public static List<String> audit(Session session, Snapshot campaign) throws SQLException {
    Passes passes = campaign.states().get(Passes.NONE);
    List<Long> stored = List.of(passes.admitted(), passes.used(), passes.open());
    List<Long> counted =
        session.one(
            "SELECT COUNT(*) AS given, COUNT(user_id) AS spent, SUM(CASE WHEN open_until > 0 THEN 1 END) AS unspent FROM "
                + TABLE
                + " WHERE "
                + session.dialect().campaign(campaign.no()),
            row -> List.of(row.number("given"), row.number("spent"), row.number("unspent")));
    return stored.equals(counted)
        ? List.of()
        : List.of(
            "the passes given, used and open are stored as "
                + stored
                + ", and their rows add up to "
                + counted);
  }
}
