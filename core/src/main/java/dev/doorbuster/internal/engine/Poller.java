package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.delivery.Subscriptions;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.model.TimedSnapshot;
import dev.doorbuster.internal.rules.campaign.TickCommand;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.store.CampaignList;
import dev.doorbuster.internal.store.CampaignTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the ledger five times a second what has changed and what is due. */
final class Poller implements Runnable {
  static final long PERIOD_MILLIS = 200;

  private static final Logger LOG = LoggerFactory.getLogger(Poller.class);
  private static final int DUE_MAX = 1000;

  /** A campaign that nobody has called for this long is read again at its next call. */
  private static final long ACTIVE_NANOS = SECONDS.toNanos(60);

  private final Database database;
  private final ActiveCampaigns campaigns;
  private final SharedLimits limits;
  private boolean down;
  private long rounds;

  Poller(Database database, ActiveCampaigns campaigns, SharedLimits limits) {
    this.database = database;
    this.campaigns = campaigns;
    this.limits = limits;
  }

  @Override
  public void run() {
    try {
      poll();
      if (down) {
        down = false;
        LOG.info("The ledger is back");
      }
    } catch (RuntimeException e) {
      if (!down && !campaigns.services().capacity().closed()) {
        down = true;
        LOG.warn("The ledger is down: {}", e.getMessage());
      }
    }
  }

  private void poll() {
    long nanos = database.ticker().nanos();
    Map<Long, CampaignDispatcher> active = new HashMap<>();
    for (CampaignDispatcher dispatcher : campaigns.all()) {
      Snapshot campaign = dispatcher.view().snapshot();
      if (campaign != null && nanos - dispatcher.usedNanos() < ACTIVE_NANOS) {
        active.put(campaign.no(), dispatcher);
      }
    }
    boolean slowRound = rounds++ % 2 == 0;
    long policyWrites = limits.writes();
    List<String> due =
        database.readHere(
            session -> {
              long sent = database.ticker().nanos();
              long now = database.clock().now(sent, session.now());
              List<Long> numbers = active.keySet().stream().filter(session::reachable).toList();
              for (CampaignTable.Head head : CampaignTable.heads(session, numbers)) {
                confirm(requireNonNull(active.get(head.no())), head, sent, now);
              }
              if (!session.reachable(0)) {
                // Policies and subscriptions are on that shard.
                return List.of();
              }
              if (slowRound) {
                limits.follow(session, policyWrites);
              }
              return CampaignList.due(session, now, DUE_MAX);
            });
    if (!due.isEmpty()) {
      TickCommand tick = new TickCommand(database.readHere(Subscriptions::recipients));
      due.forEach(id -> campaigns.dispatcher(id).sweep(tick));
    }
    if (slowRound) {
      // Sorting by a copy, since calls move the times while the sort runs.
      campaigns
          .services()
          .meters()
          .showStock(
              active.values().stream()
                  .map(dispatcher -> Map.entry(nanos - dispatcher.usedNanos(), dispatcher))
                  .sorted(Map.Entry.comparingByKey())
                  .map(Map.Entry::getValue));
    }
  }

  private static void confirm(
      CampaignDispatcher dispatcher, CampaignTable.Head head, long sentNanos, long now) {
    TimedSnapshot seen = requireNonNull(dispatcher.view().seen());
    Snapshot known = seen.snapshot();
    if (head.shows(known)) {
      dispatcher.view().publish(new TimedSnapshot(known, sentNanos, now));
    } else if (head.version() > known.version() || sentNanos - seen.sentNanos() > 0) {
      dispatcher.refresh();
    }
    if (!known.phase().deleted() && dispatcher.view().users().lag(known.version()) > 0) {
      dispatcher.refresh();
    }
  }
}
