package dev.doorbuster.internal.report;

import dev.doorbuster.Query;
import dev.doorbuster.Report;
import dev.doorbuster.internal.model.Phase;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.ItemReports;
import dev.doorbuster.internal.store.Listings;
import dev.doorbuster.internal.store.PulseTable;
import dev.doorbuster.internal.store.RefusalTable;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.ToLongFunction;

/** Puts a report together. It costs by the item and by the point, and never by the claim. */
public final class Reports {
  private Reports() {}

  public static Report read(Session session, TimedSnapshot seen, Query query) throws SQLException {
    Snapshot campaign = seen.snapshot();
    NavigableMap<Long, Report.OfItem> items = ItemReports.read(session, campaign.no());
    List<Map.Entry<Long, Report.OfItem>> page =
        items.tailMap(Listings.cursor(query), false).entrySet().stream()
            .limit(query.limit())
            .toList();
    long last = page.isEmpty() ? Long.MAX_VALUE : page.get(page.size() - 1).getKey();
    Collection<Report.OfItem> all = items.values();
    long opening = opening(session, campaign);
    long lastSecond =
        campaign.phase() == Phase.ENDED
            ? Math.max(campaign.changedAt() / 1000, RefusalTable.lastSecond(session, campaign.no()))
            : seen.clock() / 1000;
    PulseTable.Beat first = PulseTable.firstFrom(session, campaign.no(), 0);
    return new Report(
        Instant.ofEpochMilli(seen.clock()),
        Instant.ofEpochMilli(opening),
        new Report.Claims(
            sum(all, item -> item.claims().held()),
            sum(all, item -> item.claims().confirmed()),
            sum(all, item -> item.claims().expired()),
            sum(all, item -> item.claims().cancelled())),
        new Report.Units(
            sum(all, item -> item.units().held()),
            sum(all, item -> item.units().confirmed()),
            sum(all, item -> item.units().expired()),
            sum(all, item -> item.units().cancelled()),
            sum(all, item -> item.units().refunded())),
        page.stream().map(Map.Entry::getValue).toList(),
        items.higherKey(last) == null ? null : Long.toString(last),
        Collections.unmodifiableMap(RefusalTable.totals(session, campaign.no())),
        first != null && first.rebuilt(),
        new Timeline(session, seen)
            .around(opening / 1000, campaign.createdAt() / 1000, lastSecond + 1));
  }

  private static long opening(Session session, Snapshot campaign) throws SQLException {
    Instant startsAt = campaign.settings().startsAt();
    if (startsAt != null && startsAt.toEpochMilli() >= campaign.createdAt()) {
      return startsAt.toEpochMilli();
    }
    PulseTable.Beat firstClaim =
        campaign.items().claims() == 0
            ? null
            : PulseTable.lastWithoutClaims(session, campaign.no());
    return Math.max(campaign.createdAt(), firstClaim == null ? 0 : firstClaim.second() * 1000);
  }

  private static long sum(Collection<Report.OfItem> items, ToLongFunction<Report.OfItem> count) {
    return items.stream().mapToLong(count).sum();
  }
}
