package dev.doorbuster.internal.delivery;

import dev.doorbuster.internal.delivery.Cursors.Behind;
import dev.doorbuster.internal.delivery.SubscriptionTable.Stored;
import dev.doorbuster.internal.store.events.EventOutline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves cursors over unwanted events where no node's delivery does. Otherwise a receiver that is
 * away would seem to be behind on them. For one thread.
 */
final class Sweeper {
  private static final int CAMPAIGNS_MAX = 50;
  private static final int EVENTS_MAX = 20_000;

  private final Services services;

  /** The campaign at which each subscription's last step ended. */
  private final Map<String, Long> turns = new HashMap<>();

  Sweeper(Services services) {
    this.services = services;
  }

  /** Takes a bounded step for each. */
  void step(List<Stored> rows) {
    turns.keySet().retainAll(rows.stream().map(Stored::name).toList());
    for (Stored row : rows) {
      if (row.filter().types() != null && undelivered(row)) {
        step(row);
      }
    }
  }

  private static boolean undelivered(Stored row) {
    return row.pulled() || !row.attended();
  }

  private void step(Stored row) {
    long turn = turns.getOrDefault(row.name(), 0L);
    List<Behind> found =
        services
            .database()
            .read(
                session ->
                    Cursors.behind(session, row.recipient(), row.now(), turn, CAMPAIGNS_MAX));
    long passed = 0;
    for (Behind from : found) {
      turns.put(row.name(), from.campaignNo());
      long upTo =
          services
              .database()
              .read(
                  session -> {
                    session.enter(from.campaignNo());
                    return EventOutline.passOver(
                        session, from.campaignNo(), from.seq(), row.filter(), EVENTS_MAX);
                  });
      if (upTo > from.seq()) {
        services
            .cursors()
            .advance(
                row.name(),
                now -> undelivered(now) && now.filter().equals(row.filter()),
                from,
                upTo);
      }
      passed += upTo - from.seq();
      if (passed >= EVENTS_MAX) {
        return;
      }
    }
    if (found.size() < CAMPAIGNS_MAX) {
      turns.remove(row.name());
    }
  }
}
