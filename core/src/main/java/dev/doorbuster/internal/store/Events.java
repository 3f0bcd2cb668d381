package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Settings;
import dev.doorbuster.internal.model.Inputs;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.SettingsCheck;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.sql.Dialect;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The event feed, put together from the three tables that share a campaign's sequence. */
public final class Events {
  /** An event of a large campaign lists all its items, so a page is also bounded in size. */
  private static final long PAGE_CHARS_MAX = 8 << 20;

  private record Size(long seq, long chars) {}

  private Events() {}

  public static List<Event> after(Session session, Snapshot campaign, long after, int limit)
      throws SQLException {
    if (after >= campaign.version()) {
      return List.of();
    }
    long wanted = Math.min(campaign.version(), after + limit);
    List<Size> sizes = sizes(session, campaign, null, range(after, wanted) + " ORDER BY seq");
    int fitting = fitting(sizes);
    long upTo = fitting < sizes.size() ? sizes.get(fitting).seq - 1 : wanted;
    List<Event> events = changes(session, campaign, sizes.subList(0, fitting));
    events.addAll(RowEvents.between(session, campaign, after, upTo));
    // A win's second event shares the row of its first.
    session.query(
        ClaimTable.select(session, campaign, null) + range(after - 1, upTo),
        row -> RowEvents.addMaking(campaign, ClaimTable.row(campaign, row), events));
    return events.stream()
        .filter(event -> event.seq() > after && event.seq() <= upTo)
        .sorted(Comparator.comparingLong(Event::seq))
        .toList();
  }

  /** Lists the changes of the campaign and its items, newest first. */
  public static Page<Event> history(Session session, Snapshot campaign, Query query)
      throws SQLException {
    long before = query.after() == null ? Long.MAX_VALUE : Listings.cursor(query);
    List<Size> sizes =
        sizes(
            session,
            campaign,
            ChangeTable.KEY_INDEX,
            " user_id = '' AND type <> 'lost' AND seq + 0 < "
                + before
                + " ORDER BY seq + 0 DESC LIMIT "
                + (query.limit() + 1));
    int count = Math.min(query.limit(), fitting(sizes));
    List<Event> events = changes(session, campaign, sizes.subList(0, count));
    events.sort(Comparator.comparingLong(Event::seq).reversed());
    return new Records.PageRecord<>(
        List.copyOf(events), count < sizes.size() ? Long.toString(sizes.get(count - 1).seq) : null);
  }

  private static String range(long after, long upTo) {
    return " seq > " + after + " AND seq <= " + upTo;
  }

  private static List<Size> sizes(
      Session session, Snapshot campaign, @Nullable String index, String rest) throws SQLException {
    Dialect dialect = session.dialect();
    return session.list(
        ("SELECT seq, data_chars FROM doorbuster_change" + dialect.using(index))
            + (" WHERE " + dialect.campaign(campaign.no()) + " AND" + rest),
        row -> new Size(row.number(1), row.number(2)));
  }

  private static int fitting(List<Size> sizes) {
    int count = 0;
    for (long chars = 0; count < sizes.size() && chars < PAGE_CHARS_MAX; count++) {
      chars += sizes.get(count).chars;
    }
    return count;
  }

  private static List<Event> changes(Session session, Snapshot campaign, List<Size> wanted)
      throws SQLException {
    return ChangeTable.events(
        session,
        campaign,
        null,
        RowFilter.of("seq", wanted.stream().map(Size::seq).toList()),
        (row, event) -> {});
  }

  /**
   * Returns the refusal of a creation, with the first thing in which it differs from the real one.
   */
  static DoorbusterException alreadyExists(
      Session session, String id, Settings settings, List<ItemSpec> items) throws SQLException {
    Campaign made =
        (Campaign)
            after(session, CampaignTable.live(session, id, null).snapshot(), 0, 1).get(0).data();
    String field = SettingsCheck.difference(made.settings().fields(), settings.fields());
    for (int i = 0; field == null && i < Math.min(items.size(), made.items().size()); i++) {
      String ofItem =
          SettingsCheck.difference(made.items().get(i).spec().fields(), items.get(i).fields());
      field = ofItem == null ? null : "items[" + i + "]." + ofItem;
    }
    return DoorbusterException.of(
        Code.ALREADY_EXISTS,
        "campaign %s already exists, made from a different request: %s differs",
        Inputs.quote(id),
        requireNonNullElse(field, "items"));
  }
}
