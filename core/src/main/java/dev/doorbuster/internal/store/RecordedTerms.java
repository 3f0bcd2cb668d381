package dev.doorbuster.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Adjustment;
import dev.doorbuster.Campaign;
import dev.doorbuster.Event;
import dev.doorbuster.Inputs;
import dev.doorbuster.Item;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.internal.model.EventType;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.sql.Session;
import dev.doorbuster.internal.store.events.EventFeed;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a campaign's history says its stock should be, and the loosest limits it has ever had. */
final class RecordedTerms {
  private static final long UNLIMITED = Long.MAX_VALUE;

  private final Map<String, Long> stocks = new HashMap<>();
  private final Map<String, Long> itemLimits = new HashMap<>();
  private final Map<String, Long> maxima = new TreeMap<>();
  private long userLimit;

  static RecordedTerms of(Session session, Snapshot campaign) throws SQLException {
    RecordedTerms past = new RecordedTerms();
    String next = null;
    do {
      Page<Event> page =
          EventFeed.history(
              session, campaign, Query.all().withAfter(next).withLimit(Inputs.PAGE_ROWS_MAX));
      page.items().forEach(past::add);
      next = page.next();
    } while (next != null);
    return past;
  }

  private void add(Event event) {
    EventType type = EventType.named(event.type());
    if (event.data() instanceof Campaign campaign) {
      userLimit =
          Math.max(userLimit, requireNonNullElse(campaign.settings().userLimit(), UNLIMITED));
      campaign
          .settings()
          .limits()
          .forEach(limit -> maxima.merge(limit.id(), limit.max(), Math::max));
      if (type == EventType.CAMPAIGN_CREATED) {
        campaign.items().forEach(item -> add(item, item.stock()));
      }
    } else if (event.data() instanceof Item item) {
      add(
          item,
          type == EventType.ITEM_ADDED
              ? item.stock()
              : type == EventType.ITEM_REMOVED ? -item.stock() : 0);
    } else if (event.data() instanceof Adjustment adjustment) {
      add(adjustment.item(), adjustment.delta());
    }
  }

  private void add(Item item, long units) {
    stocks.merge(item.id(), units, Long::sum);
    itemLimits.merge(item.id(), requireNonNullElse(item.spec().userLimit(), UNLIMITED), Math::max);
  }

  long stock(String item) {
    return stocks.getOrDefault(item, 0L);
  }

  long userLimit() {
    return userLimit;
  }

  long userLimit(String item) {
    return itemLimits.getOrDefault(item, UNLIMITED);
  }

  long max(String limit) {
    return maxima.getOrDefault(limit, UNLIMITED);
  }

  /** Returns the ids of all the limits that it has ever had. */
  Set<String> limits() {
    return maxima.keySet();
  }
}
