package dev.doorbuster.internal.store.events;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Event;
import dev.doorbuster.Kind;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.rules.Change;
import dev.doorbuster.internal.rules.Diff;
import dev.doorbuster.internal.rules.Journal;
import dev.doorbuster.internal.rules.campaign.ResumeCommand;
import dev.doorbuster.internal.rules.draw.GiveCommand;
import dev.doorbuster.internal.rules.stock.AdjustCommand;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Rows;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.sql.Writes;
import dev.doorbuster.internal.store.Reading;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events of a campaign, its items and given chances, each with its data as JSON. */
public final class ChangeTable {
  static final String KEY_INDEX = "doorbuster_change_key";

  /** Only a gift has a user, and only it and an adjustment a key. The others' are empty. */
  record Stored(EventHeader header, String user, String key, String data) {}

  private ChangeTable() {}

  static List<Event> events(Session session, Snapshot campaign, List<Long> seqs)
      throws SQLException {
    List<Event> events = new ArrayList<>();
    for (Stored row : rows(session, campaign, null, RowFilter.of("seq", seqs))) {
      events.add(EventData.event(session, campaign, row));
    }
    return events;
  }

  /** Returns the sequence number of the newest pause, or 0. */
  static long lastPause(Session session, Snapshot campaign) throws SQLException {
    Dialect dialect = session.dialect();
    return session.number(
        ("SELECT COALESCE(MAX(seq + 0), 0) FROM doorbuster_change" + dialect.using(KEY_INDEX))
            + (" WHERE " + dialect.campaign(campaign.no()))
            + " AND user_id = '' AND idem_key IS NULL AND type = 'campaign.paused'");
  }

  /** Finds the newest pause, and earlier adjustments and gifts by their keys. */
  public static void read(Reading reading) throws SQLException {
    for (ResumeCommand.LastPause pause : reading.take(ResumeCommand.LastPause.class)) {
      reading.loaded().put(pause, lastPause(reading.session(), reading.campaign()));
    }
    RowFilter keys = RowFilter.pairs("user_id", "idem_key");
    reading.take(AdjustCommand.Key.class).forEach(key -> keys.add("", key.key()));
    reading.take(GiveCommand.Key.class).forEach(key -> keys.add(key.user(), key.key()));
    if (keys.size() == 0) {
      return;
    }
    for (Stored row : rows(reading.session(), reading.campaign(), KEY_INDEX, keys)) {
      if (row.user.isEmpty()) {
        reading.loaded().put(new AdjustCommand.Key(row.key), EventData.adjustment(row));
      } else {
        reading.loaded().put(new GiveCommand.Key(row.user, row.key), EventData.gift(row));
      }
    }
  }

  private static List<Stored> rows(
      Session session, Snapshot campaign, @Nullable String index, RowFilter filter)
      throws SQLException {
    Dialect dialect = session.dialect();
    List<Stored> rows = new ArrayList<>();
    session.queryEach(
        ("SELECT " + EventHeader.COLUMNS + ", user_id, idem_key, data FROM doorbuster_change")
            + (dialect.using(index) + " WHERE " + dialect.campaign(campaign.no()) + " AND"),
        filter,
        row ->
            rows.add(
                new Stored(
                    EventHeader.read(row),
                    row.text("user_id"),
                    requireNonNullElse(row.textOrNull("idem_key"), ""),
                    row.text("data"))));
    return rows;
  }

  public static void write(Writes writes, Diff diff, long id) {
    Rows rows = new Rows("doorbuster_change");
    for (Journal.Numbered event : diff.events()) {
      Change change = event.change();
      if (RowChangeTable.stores(change)) {
        continue;
      }
      String data = EventData.json(change).toString();
      EventHeader.add(rows, diff, event, id)
          .set("data_chars", EventData.chars(change, data))
          .set("data", data);
      if (change instanceof Change.ChancesGiven given) {
        rows.set("user_id", given.gift().user()).set("idem_key", given.gift().key());
      } else {
        rows.set("user_id", "")
            .set("idem_key", change instanceof Change.Adjusted adjusted ? adjusted.key() : null);
      }
    }
    writes.insert(rows);
  }

  /**
   * Finds the operators' changes before a number, newest first: the rest of a query, up to its
   * LIMIT's value. A sale has no others. A draw's may lie among millions of given chances.
   */
  record Newest(@Nullable String index, String sql) {
    static Newest of(Snapshot campaign, long before) {
      return campaign.settings().kind() == Kind.SALE
          ? new Newest(null, " seq < " + before + " ORDER BY seq DESC LIMIT ")
          : new Newest(
              KEY_INDEX, " user_id = '' AND seq + 0 < " + before + " ORDER BY seq + 0 DESC LIMIT ");
    }
  }
}
