package dev.doorbuster.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.internal.model.Picture;
import dev.doorbuster.internal.model.Snapshot;
import dev.doorbuster.internal.sql.Database;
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
  private final Desks desks;
  private final SharedLimits limits;
  private boolean down;
  private long rounds;

  Poller(Database database, Desks desks, SharedLimits limits) {
    this.database = database;
    this.desks = desks;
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
      if (!down && !desks.closed()) {
        down = true;
        LOG.warn("The ledger is down: {}", e.getMessage());
      }
    }
  }

  private void poll() {
    long nanos = System.nanoTime();
    Map<Long, Desk> active = new HashMap<>();
    for (Desk desk : desks.all()) {
      Snapshot campaign = desk.view().snapshot();
      if (campaign != null && nanos - desk.usedNanos() < ACTIVE_NANOS) {
        active.put(campaign.no(), desk);
      }
    }
    boolean slowRound = rounds++ % 2 == 0;
    long policyWrites = limits.writes();
    List<String> due =
        database.readHere(
            session -> {
              long sent = System.nanoTime();
              long now = session.now();
              for (CampaignTable.Head head : CampaignTable.heads(session, active.keySet())) {
                confirm(requireNonNull(active.get(head.no())), head, sent, now);
              }
              if (slowRound) {
                limits.follow(session, policyWrites);
              }
              return CampaignTable.due(session, now, DUE_MAX);
            });
    due.forEach(id -> desks.desk(id).sweep());
    if (slowRound) {
      // Sorting by a copy, since calls move the times while the sort runs.
      desks
          .parts()
          .meters()
          .showStock(
              active.values().stream()
                  .map(desk -> Map.entry(nanos - desk.usedNanos(), desk))
                  .sorted(Map.Entry.comparingByKey())
                  .map(Map.Entry::getValue));
    }
  }

  private static void confirm(Desk desk, CampaignTable.Head head, long sentNanos, long now) {
    Picture picture = requireNonNull(desk.view().picture());
    Snapshot known = picture.snapshot();
    if (head.version() == known.version() && head.nextExpiry() == known.nextExpiry()) {
      desk.view().publish(new Picture(known, sentNanos, now));
    } else if (head.version() > known.version() || sentNanos - picture.sentNanos() > 0) {
      desk.refresh();
    }
    if (!known.phase().deleted() && desk.view().filterLag(known.version()) > 0) {
      desk.refresh();
    }
  }
}
