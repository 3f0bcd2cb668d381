package dev.doorbuster.internal.store;

import static dev.doorbuster.CampaignState.ENDED;
import static dev.doorbuster.CampaignState.SCHEDULED;

import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.Inputs;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.internal.model.ItemState;
import dev.doorbuster.internal.model.Items;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.sql.Row;
import dev.doorbuster.internal.sql.RowFilter;
import dev.doorbuster.internal.sql.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads over many campaigns. They cost a few queries for each shard, and none for a campaign. */
public final class CampaignList {
  private static final int PAGE_ITEMS_MAX = 50_000;
  private static final int SCAN_ROWS = 1000;

  /** A state is not stored, so rows are read to be filtered. A page stops short after this many. */
  private static final int SCAN_ROWS_MAX = 20_000;

  /** A part of a list. Its sign starts the cursors that point into it. */
  private record Group(String sign, String phases, Predicate<CampaignState> has) {}

  private static final List<Group> BY_ID =
      List.of(new Group("", "phase < " + Phase.ERASING.code(), state -> true));
  private static final List<Group> LIVE_FIRST =
      List.of(
          new Group(
              "", "phase < " + Phase.ENDED.code(), state -> state != SCHEDULED && state != ENDED),
          new Group("!", "phase = " + Phase.RUNNING.code(), state -> state == SCHEDULED),
          new Group("~", "phase = " + Phase.ENDED.code(), state -> state == ENDED));

  private final Session session;
  private final String containing;
  private final Query query;
  private final long now;
  private final List<Snapshot> found = new ArrayList<>();
  private int scanned;

  private CampaignList(Session session, String containing, Query query) throws SQLException {
    this.session = session;
    this.containing = containing;
    this.query = query;
    this.now = session.now();
  }

  /** Returns the ids of campaigns with work that is due: on each shard, the longest due first. */
  public static List<String> due(Session session, long now, int limit) throws SQLException {
    return session.listReachable(
        "SELECT id FROM doorbuster_campaign WHERE due_at <= ? ORDER BY due_at LIMIT " + limit,
        Row::text,
        now);
  }

  /** Returns when some campaign next has work due. */
  public static long nextDue(Session session) throws SQLException {
    return session
        .listEverywhere(
            "SELECT due_at FROM doorbuster_campaign WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1",
            Row::number)
        .stream()
        .reduce(Snapshot.NEVER, Math::min);
  }

  /** Returns the ids of all campaigns, up to so many on each shard. */
  public static List<String> ids(Session session, int limit) throws SQLException {
    return session.listEverywhere("SELECT id FROM doorbuster_campaign LIMIT " + limit, Row::text);
  }

  public static Page<Campaign> page(Session session, String containing, Query query)
      throws SQLException {
    return new CampaignList(session, containing, query).page();
  }

  private Page<Campaign> page() throws SQLException {
    List<Group> groups = query.liveFirst() ? LIVE_FIRST : BY_ID;
    String cursor = query.after() == null ? "" : query.after();
    int first = groups.size() - 1;
    while (!cursor.startsWith(groups.get(first).sign)) {
      first--;
    }
    String after = cursor.substring(groups.get(first).sign.length());
    if (query.after() != null && (first == 0 || !after.isEmpty())) {
      Inputs.id("after", after);
    }
    String stoppedAt = null;
    for (int i = first;
        i < groups.size() && stoppedAt == null && found.size() <= query.limit();
        i++) {
      stoppedAt = scan(groups.get(i), i == first ? after : "");
    }
    List<Snapshot> page = fitting();
    if (page.size() < found.size()) {
      Snapshot last = page.get(page.size() - 1);
      Stream<Group> own = groups.stream().filter(group -> group.has.test(last.state(now)));
      stoppedAt = own.findFirst().orElseThrow().sign + last.id();
    }
    Map<Long, List<ItemState>> items =
        ItemTable.all(session, page.stream().map(Snapshot::no).toList());
    return new Records.PageRecord<>(
        page.stream()
            .map(
                one ->
                    one.with(Items.NONE.with(items.getOrDefault(one.no(), List.of())))
                        .campaign(now))
            .toList(),
        stoppedAt);
  }

  /** Finds up to one more than a page holds. Returns where it gave up, if it did. */
  private @Nullable String scan(Group group, String from) throws SQLException {
    CampaignState state = query.campaignState();
    Predicate<CampaignState> wanted = group.has.and(one -> state == null || one == state);
    int rows = state == null ? query.limit() + 1 - found.size() : SCAN_ROWS;
    String after = from;
    for (; scanned < SCAN_ROWS_MAX; rows = SCAN_ROWS) {
      List<Snapshot> read = read(group.phases, after, rows);
      for (Snapshot one : read) {
        if (found.size() <= query.limit() && wanted.test(one.state(now))) {
          found.add(one);
        }
      }
      if (read.size() < rows || found.size() > query.limit()) {
        return null;
      }
      scanned += rows;
      after = read.get(rows - 1).id();
    }
    return group.sign + after;
  }

  private List<Snapshot> read(String phases, String after, int rows) throws SQLException {
    String like = "%" + containing.toLowerCase(Locale.ROOT).replaceAll("[!%_]", "!$0") + "%";
    List<Object> args = new ArrayList<>(List.of(after, like));
    String where = " WHERE id > ? AND version > 0 AND search LIKE ? ESCAPE '!' AND " + phases;
    Set<String> ids = query.campaigns();
    if (ids != null && ids.isEmpty()) {
      return List.of();
    } else if (ids != null) {
      where += " AND id IN (" + String.join(", ", Collections.nCopies(ids.size(), "?")) + ")";
      args.addAll(ids);
    }
    return session
        .listEverywhere(
            CampaignTable.WHOLE_ROWS + where + " ORDER BY id LIMIT " + rows,
            CampaignTable::withoutItems,
            args.toArray())
        .stream()
        .sorted(Comparator.comparing(Snapshot::id))
        .limit(rows)
        .toList();
  }

  /** Returns as many as a page holds, by their count and by that of their items. */
  private List<Snapshot> fitting() throws SQLException {
    Map<Long, Long> counts = new HashMap<>();
    session.queryEach(
        "SELECT campaign_no, MAX(item_no) AS items FROM doorbuster_item WHERE",
        RowFilter.of("campaign_no", found.stream().map(Snapshot::no).toList()),
        " GROUP BY campaign_no",
        row -> counts.put(row.number("campaign_no"), row.number("items")));
    int size = 0;
    for (long items = 0;
        size < Math.min(found.size(), query.limit()) && items < PAGE_ITEMS_MAX;
        size++) {
      items += counts.getOrDefault(found.get(size).no(), 0L);
    }
    return found.subList(0, size);
  }
}
