package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.CommitPosition;
import dev.doorbuster.internal.model.Errors;
import dev.doorbuster.internal.model.FeatureStates;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Seed;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.campaign.Features;
import dev.doorbuster.internal.sql.Dialect;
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
import org.jspecify.annotations.Nullable;

/** The rows of campaigns. A campaign's row is also its lock. */
public final class CampaignTable {
  private static final String COLUMNS =
      "campaign_no, phase, version, revision, draws, changed_at, next_expiry, extras,"
          + " birth, epoch, set_id, mark_seq, mark_id, recovery";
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
      FeatureStates states,
      CommitPosition position) {

    /** Tells whether this is the row that a snapshot was made from. */
    public boolean shows(Snapshot known) {
      return position.equals(known.position())
          && changedAt == known.changedAt()
          && nextExpiry == known.nextExpiry()
          && states.equals(known.states());
    }
  }

  /** A campaign's row, with the time and the name of the server that has it. */
  public record Found(Head head, long sentNanos, long clock, String server) {
    /** Reads the rest of the campaign, or only what has changed since a snapshot in its history. */
    public TimedSnapshot complete(Session session, @Nullable Snapshot base) throws SQLException {
      return new TimedSnapshot(CampaignTable.complete(session, head, base), sentNanos, clock);
    }
  }

  private CampaignTable() {}

  /**
   * Returns null if there is no such campaign. A known one needs no directory, which may be down.
   */
  public static @Nullable Found find(Session session, String id, @Nullable Snapshot known)
      throws SQLException {
    if (!session.dialect().spread()) {
      return select(session, "id = ?", id);
    }
    Found found = known == null ? null : at(session, known.no(), id);
    return found != null ? found : at(session, Directory.find(session, id), id);
  }

  private static @Nullable Found at(Session session, long no, String id) throws SQLException {
    session.enter(no);
    return select(session, "campaign_no = " + no + " AND id = ?", id);
  }

  /** Reads a campaign, or throws {@code not_found} or {@code gone}. */
  public static TimedSnapshot live(Session session, String id, @Nullable Snapshot base)
      throws SQLException {
    Found found = find(session, id, base);
    if (found == null) {
      throw Errors.noCampaign(id);
    }
    TimedSnapshot seen = found.complete(session, base);
    return seen.with(seen.snapshot().live());
  }

  /** Takes the lock of whichever campaign has that number now. Null if none has. */
  public static @Nullable Found lock(Session session, long no) throws SQLException {
    session.enter(no);
    Found found = select(session, "campaign_no = " + no + session.dialect().forUpdate());
    long nanos = session.ticker().nanos();
    // That clock was read before the wait for the lock, which may have crossed the end.
    return found != null && nanos - found.sentNanos > CLOCK_SLACK_NANOS
        ? new Found(found.head, nanos, session.now(), found.server)
        : found;
  }

  private static @Nullable Found select(Session session, String condition, Object... args)
      throws SQLException {
    Dialect dialect = session.dialect();
    long sent = session.ticker().nanos();
    return session.one(
        ("SELECT " + COLUMNS + ", " + dialect.clock() + " AS clock, " + ServerName.of(dialect))
            + (" AS server FROM doorbuster_campaign WHERE " + condition),
        row -> new Found(head(row), sent, row.number("clock"), row.text("server")),
        args);
  }

  private static Head head(Row row) throws SQLException {
    return new Head(
        row.number("campaign_no"),
        Phase.of(row.number("phase")),
        row.number("version"),
        row.number("revision"),
        row.number("draws"),
        row.number("changed_at"),
        requireNonNullElse(row.numberOrNull("next_expiry"), Snapshot.NEVER),
        Codec.states(row.textOrNull("extras")),
        new CommitPosition(
            row.number("birth"),
            row.number("epoch"),
            row.number("version"),
            row.number("set_id"),
            row.number("mark_seq"),
            row.number("mark_id"),
            row.number("recovery") != 0));
  }

  private static Snapshot complete(Session session, Head head, @Nullable Snapshot earlier)
      throws SQLException {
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
    if (base != null && base.revision() == head.revision) {
      return snapshot(head, base.id(), base.settings(), base.seed(), base.createdAt(), items);
    }
    return requireNonNull(
        session.one(
            "SELECT id, settings, seed, created_at FROM doorbuster_campaign WHERE campaign_no = "
                + head.no,
            row -> snapshot(head, row, items)));
  }

  private static Snapshot snapshot(Head head, Row row, Items items) throws SQLException {
    String seed = row.textOrNull("seed");
    return snapshot(
        head,
        row.text("id"),
        Codec.settings(Codec.parse(row.text("settings"))),
        seed == null ? null : Seed.ofHex(seed),
        row.number("created_at"),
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
        head.states,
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
    return snapshot(head(row), row, Items.NONE);
  }

  /** Inserts a campaign's row at version 0, for its first commit to fill. */
  static void insert(Session session, long no, String id, long birth, boolean barred)
      throws SQLException {
    session.update(
        "INSERT INTO doorbuster_campaign (campaign_no, birth, recovery, id, phase, version, revision,"
            + " draws, created_at, changed_at, request_hash, search, settings)"
            + (" VALUES ("
                + no
                + ", "
                + birth
                + ", "
                + (barred ? 1 : 0)
                + ", ?, 0, 0, 1, 0, 0, 0, '', '', ?)"),
        id,
        Codec.json(Settings.sale().build()).toString());
  }

  /** Adds to a campaign's first commit what its row lacks. */
  static void describe(Writes writes, Snapshot unborn, String requestHash) {
    Seed seed = unborn.seed();
    writes.update(
        new Write(
            ("UPDATE doorbuster_campaign SET created_at = " + unborn.createdAt())
                + (", test = " + (unborn.settings().test() ? 1 : 0))
                + (", request_hash = ?, seed = ?, search = ?, settings = ? WHERE campaign_no = "
                    + unborn.no()),
            1,
            "the campaign"),
        requestHash,
        seed == null ? null : seed.reveal(),
        search(unborn.id(), unborn.settings()),
        Codec.json(unborn.settings()).toString());
  }

  /** Holds the id and number of a campaign whose creation was lost, and tells whether it could. */
  public static boolean reserve(Session session, long no, String id, long birth)
      throws SQLException {
    // Another node may have reserved it since this one looked.
    List<Long> births =
        session.listReachable(
            "SELECT birth FROM doorbuster_campaign WHERE campaign_no = " + no + " OR id = ?",
            Row::number,
            id);
    if (births.isEmpty()) {
      insert(session, no, id, birth, true);
    }
    return births.stream().allMatch(found -> found == birth);
  }

  /** Makes a reserved campaign count as deleted, so that its stock is not created a second time. */
  public static void retire(Session session, long no, long epoch) throws SQLException {
    session.update(
        "UPDATE doorbuster_campaign SET phase = "
            + Phase.ERASED.code()
            + ", epoch = "
            + epoch
            + " WHERE campaign_no = "
            + no);
  }

  static void update(Writes writes, Snapshot before, Snapshot after) {
    StringBuilder sql = new StringBuilder("UPDATE doorbuster_campaign SET version = ");
    sql.append(after.version()).append(", changed_at = ").append(after.changedAt());
    position(sql, before.position(), after.position());
    if (after.draws() != before.draws()) {
      sql.append(", draws = ").append(after.draws());
    }
    if (after.phase() != before.phase()) {
      sql.append(", phase = ").append(after.phase().code());
    }
    if (Features.dueAt(after) != Features.dueAt(before)
        || after.nextExpiry() != before.nextExpiry()
        || before.version() == 0) {
      sql.append(", next_expiry = ").append(time(after.nextExpiry()));
      sql.append(", due_at = ").append(time(Features.dueAt(after)));
    }
    List<@Nullable Object> texts = new ArrayList<>();
    boolean erased = after.phase() == Phase.ERASED;
    if (!after.states().equals(before.states())) {
      sql.append(", extras = ?");
      texts.add(Codec.json(after.states()));
    }
    if (after.revision() != before.revision() || erased) {
      sql.append(", revision = ").append(after.revision()).append(", search = ?, settings = ?");
      sql.append(erased ? ", seed = NULL" : "");
      texts.add(erased ? "" : search(after.id(), after.settings()));
      texts.add(Codec.json(after.settings()).toString());
    }
    sql.append(" WHERE campaign_no = ").append(before.no());
    sql.append(" AND version = ").append(before.version());
    writes.lock(new Write(sql.toString(), 1, "the campaign"), texts.toArray());
  }

  private static void position(StringBuilder sql, CommitPosition from, CommitPosition to) {
    sql.append(", set_id = ").append(to.setId());
    sql.append(", mark_seq = ").append(to.markSeq()).append(", mark_id = ").append(to.markId());
    if (to.birth() != from.birth()) {
      sql.append(", birth = ").append(to.birth());
    }
    if (to.epoch() != from.epoch()) {
      sql.append(", epoch = ").append(to.epoch());
    }
  }

  private static String time(long millis) {
    return millis == Snapshot.NEVER ? "NULL" : Long.toString(millis);
  }

  private static String search(String id, Settings settings) {
    return (id + "\n" + requireNonNullElse(settings.name(), "")).toLowerCase(Locale.ROOT);
  }
}
