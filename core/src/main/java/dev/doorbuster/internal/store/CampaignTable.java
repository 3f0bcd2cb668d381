package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.Extras;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Write;
import dev.doorbuster.internal.sql.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of campaigns. A campaign's row is also its lock. */
public final class CampaignTable {
  private static final String COLUMNS =
      "campaign_no, phase, version, revision, draws, changed_at, next_expiry, reader, extras,"
          + " COALESCE(birth, created_at), epoch, set_version, set_id, mark_seq, mark_id, recovery, stopped";
  private static final int AFTER_COLUMNS = 18;
  private static final long CLOCK_SLACK_NANOS = MILLISECONDS.toNanos(5);

  /** The start of a query for {@link #withoutItems}. */
  static final String WHOLE_ROWS =
      "SELECT " + COLUMNS + ", id, settings, seed, created_at FROM doorbuster_campaign";

  /** The columns that sales change. */
  public record Head(
      long no,
      Phase phase,
      long version,
      long revision,
      long draws,
      long changedAt,
      long nextExpiry,
      Extras extras,
      CommitPosition position) {
    /** Tells whether this is the row that a snapshot was made from. */
    public boolean shows(Snapshot known) {
      CommitPosition place = known.position();
      return version == known.version()
          && changedAt == known.changedAt()
          && nextExpiry == known.nextExpiry()
          && extras.equals(known.extras())
          && place.equals(
              byFormat1() ? position.marked(version, place.markSeq(), place.markId()) : position);
    }

    /** Tells whether a node of format 1 wrote last, which leaves the position behind. */
    public boolean byFormat1() {
      return position.version() != version;
    }
  }

  private record Found(Head head, long clock, String server) {}

  private CampaignTable() {}

  /**
   * Reads a campaign, or only what has changed since an earlier snapshot. Null if there is none.
   */
  public static @Nullable TimedSnapshot read(Session session, String id, @Nullable Snapshot base)
      throws SQLException {
    long sent = session.ticker().nanos();
    Found found;
    if (!session.dialect().spread()) {
      found = session.one(select(session) + "id = ?", CampaignTable::found, id);
    } else {
      // A campaign that is known needs no directory, whose server may be down.
      found = base == null ? null : at(session, base.no(), id);
      found = found != null ? found : at(session, Directory.find(session, id), id);
    }
    return found == null
        ? null
        : new TimedSnapshot(complete(session, found.head, base), sent, found.clock);
  }

  private static @Nullable Found at(Session session, long no, String id) throws SQLException {
    session.enter(no);
    return session.one(
        select(session) + "campaign_no = " + no + " AND id = ?", CampaignTable::found, id);
  }

  /** Like {@link #read}, but throws {@code not_found} or {@code gone}. */
  public static TimedSnapshot live(Session session, String id, @Nullable Snapshot base)
      throws SQLException {
    TimedSnapshot seen = read(session, id, base);
    if (seen == null) {
      throw Errors.noCampaign(id);
    }
    return seen.with(seen.snapshot().live());
  }

  /** Takes a campaign's lock, and reads what has changed since the snapshot, or all of it. */
  public static TimedSnapshot lock(Session session, Snapshot base, boolean all)
      throws SQLException {
    TimedSnapshot locked = lock(session, base.no(), all ? null : base, server -> {});
    if (locked == null) {
      throw Errors.noCampaign(base.id());
    }
    return locked;
  }

  /**
   * Takes the lock of whichever campaign has that number now. Null if none has.
   *
   * @param server is told the name of the server that holds the campaign
   */
  public static @Nullable TimedSnapshot lock(
      Session session, long no, @Nullable Snapshot base, Consumer<String> server)
      throws SQLException {
    session.enter(no);
    long sent = session.ticker().nanos();
    Found found =
        session.one(
            select(session) + "campaign_no = " + no + session.dialect().forUpdate(),
            CampaignTable::found);
    if (found == null) {
      return null;
    }
    server.accept(found.server);
    long clock = found.clock;
    if (session.ticker().nanos() - sent > CLOCK_SLACK_NANOS) {
      // That clock was read before the wait for the lock, which may have crossed the end.
      sent = session.ticker().nanos();
      clock = session.now();
    }
    return new TimedSnapshot(complete(session, found.head, base), sent, clock);
  }

  private static String select(Session session) {
    return "SELECT "
        + COLUMNS
        + ", "
        + session.dialect().clock()
        + (", " + ServerName.of(session.dialect()))
        + " FROM doorbuster_campaign WHERE ";
  }

  private static Found found(Row row) throws SQLException {
    return new Found(head(row), row.number(AFTER_COLUMNS), row.text(AFTER_COLUMNS + 1));
  }

  private static Head head(Row row) throws SQLException {
    return new Head(
        row.number(1),
        Phase.of(row.number(2)),
        row.number(3),
        row.number(4),
        row.number(5),
        row.number(6),
        requireNonNullElse(row.numberOrNull(7), Snapshot.NEVER),
        Codec.extras((int) row.number(8), row.textOrNull(9)),
        new CommitPosition(
            row.number(10),
            row.number(11),
            row.number(12),
            row.number(13),
            row.number(14),
            row.number(15),
            row.number(16) != 0,
            row.number(17) != 0));
  }

  private static Snapshot complete(Session session, Head head, @Nullable Snapshot earlier)
      throws SQLException {
    if (head.extras.reader() > Extras.READER) {
      throw DoorbusterException.of(
          Code.UNAVAILABLE,
          "this campaign uses something that needs a newer Doorbuster: upgrade this node");
    }
    Snapshot base =
        earlier != null
                && earlier.position().birth() == head.position.birth()
                && earlier.version() <= head.version
            ? earlier
            : null;
    Items items;
    if (head.phase.deleted()) {
      items = Items.NONE;
    } else if (base == null) {
      items = ItemTable.all(session, head.no);
    } else if (base.version() == head.version) {
      items = base.items();
    } else {
      items = ItemTable.catchUp(session, base, head.version);
    }
    CommitPosition place = head.position;
    if (head.byFormat1()) {
      place =
          base != null && head.shows(base)
              ? base.position()
              : Marks.last(session, head.no, place, head.version);
    }
    if (base != null && base.revision() == head.revision) {
      return snapshot(head, base.id(), base.settings(), base.seed(), base.createdAt(), items)
          .with(place);
    }
    return requireNonNull(
            session.one(
                "SELECT id, settings, seed, created_at FROM doorbuster_campaign WHERE campaign_no = "
                    + head.no,
                row -> snapshot(head, row, 1, items)))
        .with(place);
  }

  private static Snapshot snapshot(Head head, Row row, int first, Items items) throws SQLException {
    String seed = row.textOrNull(first + 2);
    return snapshot(
        head,
        row.text(first),
        Codec.settings(Codec.parse(row.text(first + 1))),
        seed == null ? null : Seed.ofHex(seed),
        row.number(first + 3),
        items);
  }

  private static Snapshot snapshot(
      Head head, String id, Settings settings, @Nullable Seed seed, long createdAt, Items items) {
    return new Snapshot(
        head.no,
        id,
        settings,
        seed,
        createdAt,
        head.phase,
        head.revision,
        head.version,
        head.draws,
        head.changedAt,
        head.nextExpiry,
        head.extras,
        items,
        head.position);
  }

  public static List<Head> heads(Session session, Collection<Long> numbers) throws SQLException {
    List<Head> heads = new ArrayList<>();
    session.queryEach(
        "SELECT " + COLUMNS + " FROM doorbuster_campaign WHERE",
        RowFilter.of("campaign_no", numbers),
        row -> heads.add(head(row)));
    return heads;
  }

  static Snapshot withoutItems(Row row) throws SQLException {
    return snapshot(head(row), row, AFTER_COLUMNS, Items.NONE);
  }

  /** Inserts a campaign at version 0, and returns its number: the given one, or else the next. */
  static long insert(
      Session session,
      @Nullable Long no,
      String id,
      Settings settings,
      @Nullable Seed seed,
      String requestHash,
      long now)
      throws SQLException {
    session.update(
        ("INSERT INTO doorbuster_campaign (" + (no == null ? "" : "campaign_no, "))
            + "id, phase, version, revision, draws, created_at, changed_at, request_hash, seed,"
            + (" search, settings) VALUES (" + (no == null ? "" : no + ", "))
            + "?, 0, 0, 1, 0, ?, 0, ?, ?, ?, ?)",
        id,
        now,
        requestHash,
        seed == null ? null : seed.reveal(),
        search(id, settings),
        Codec.json(settings).toString());
    return no != null
        ? no
        : session.number("SELECT campaign_no FROM doorbuster_campaign WHERE id = ?", id);
  }

  static void update(Writes writes, Snapshot before, Snapshot after) {
    StringBuilder sql = new StringBuilder("UPDATE doorbuster_campaign SET version = ");
    sql.append(after.version()).append(", changed_at = ").append(after.changedAt());
    place(sql, before.position(), after.position());
    if (after.draws() != before.draws()) {
      sql.append(", draws = ").append(after.draws());
    }
    if (after.phase() != before.phase()) {
      sql.append(", phase = ").append(after.phase().code());
    }
    if (DueWork.next(after) != DueWork.next(before)
        || after.nextExpiry() != before.nextExpiry()
        || before.version() == 0) {
      sql.append(", next_expiry = ").append(time(after.nextExpiry()));
      sql.append(", due_at = ").append(time(DueWork.next(after)));
    }
    List<@Nullable Object> texts = new ArrayList<>();
    boolean erased = after.phase() == Phase.ERASED;
    if (!after.extras().equals(before.extras()) || before.version() == 0) {
      sql.append(", reader = ").append(after.extras().reader()).append(", extras = ?");
      texts.add(Codec.json(after.extras()));
    }
    if (after.revision() != before.revision() || before.version() == 0 || erased) {
      sql.append(", revision = ").append(after.revision()).append(", search = ?, settings = ?");
      sql.append(erased ? ", seed = NULL" : "");
      texts.add(erased ? "" : search(after.id(), after.settings()));
      texts.add(Codec.json(after.settings(), after.extras().reader()));
    }
    sql.append(" WHERE campaign_no = ").append(before.no());
    sql.append(" AND version = ").append(before.version());
    writes.lock(new Write(sql.toString(), 1, "the campaign"), texts.toArray());
  }

  private static void place(StringBuilder sql, CommitPosition from, CommitPosition to) {
    sql.append(", set_version = ").append(to.version()).append(", set_id = ").append(to.setId());
    sql.append(", mark_seq = ").append(to.markSeq()).append(", mark_id = ").append(to.markId());
    if (to.birth() != from.birth()) {
      sql.append(", birth = ").append(to.birth());
    }
    if (to.epoch() != from.epoch() || to.stopped() != from.stopped()) {
      sql.append(", epoch = ").append(to.epoch());
      sql.append(", stopped = ").append(to.stopped() ? 1 : 0);
    }
  }

  private static String time(long millis) {
    return millis == Snapshot.NEVER ? "NULL" : Long.toString(millis);
  }

  private static String search(String id, Settings settings) {
    return (id + "\n" + requireNonNullElse(settings.name(), "")).toLowerCase(Locale.ROOT);
  }
}
