package dev.doorbuster.internal.delivery;

import dev.doorbuster.Campaign;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Event;
import dev.doorbuster.EventHandler;
import dev.doorbuster.internal.delivery.Cursors.Behind;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Takes one batch from the ledger to the handler, and records that it arrived. */
final class Courier {
  static final int BATCH_EVENTS_MAX = 100;

  private static final int ERROR_CHARS_MAX = 400;

  private final String name;
  private final EventHandler handler;
  private final Feed feed;
  private final Cursors cursors;
  private final Lease lease;

  /** However many campaigns are behind, the application's pool is left to its sales. */
  private final Semaphore connections = new Semaphore(2, true);

  private final AtomicLong reportedSecond = new AtomicLong();

  /** What became of a batch. */
  enum Result {
    DELIVERED,
    /** There was nothing to deliver, or the delivery's place is no longer the ledger's. */
    DONE
  }

  Courier(String name, EventHandler handler, Feed feed, Cursors cursors, Lease lease) {
    this.name = name;
    this.handler = handler;
    this.feed = feed;
    this.cursors = cursors;
    this.lease = lease;
  }

  /** Throws what the handler or the ledger throws, and then the delivery keeps its place. */
  Result deliver(CampaignDelivery delivery) throws Exception {
    Behind from = delivery.place;
    List<Event> batch =
        read(from, delivery.retryEvents == 0 ? BATCH_EVENTS_MAX : delivery.retryEvents);
    if (batch.isEmpty() || !lease.isFresh()) {
      return Result.DONE;
    }
    delivery.retryEvents = batch.size();
    delivery.enterHandler();
    try {
      handler.handle(batch);
    } finally {
      delivery.leaveHandler();
    }
    long last = batch.get(batch.size() - 1).seq();
    if (!withConnection(() -> cursors.advance(name, lease.owner(), from, last))) {
      return Result.DONE;
    }
    delivery.place = new Behind(from.campaignNo(), from.campaign(), last);
    delivery.retryEvents = 0;
    return Result.DELIVERED;
  }

  /** Puts a failure into the ledger, but at most one a second: thousands can fail together. */
  void report(CampaignDelivery delivery, Throwable failure) {
    long second = System.currentTimeMillis() / 1000;
    if (reportedSecond.getAndSet(second) == second) {
      return;
    }
    String message = failure.getMessage() == null ? failure.toString() : failure.getMessage();
    StringBuilder line = new StringBuilder();
    message
        .codePoints()
        .limit(ERROR_CHARS_MAX)
        .forEach(c -> line.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
    try {
      cursors.failed(name, lease.owner(), delivery.place, line.toString());
    } catch (DoorbusterException e) {
      LoggerFactory.getLogger(Courier.class).debug("The ledger did not take a delivery's error", e);
    }
  }

  private List<Event> read(Behind from, int limit) {
    List<Event> events;
    try {
      events = withConnection(() -> feed.events(from.campaign(), from.seq(), limit));
    } catch (DoorbusterException e) {
      if (e.code() == Code.GONE || e.code() == Code.NOT_FOUND) {
        return List.of();
      }
      throw e;
    }
    // An event of a campaign carries all its items, and a receiver has a limit on what it takes.
    int count = 0;
    int weight = 0;
    for (Event event : events) {
      weight += event.data() instanceof Campaign campaign ? 1 + campaign.items().size() / 2 : 1;
      if (count > 0 && weight > BATCH_EVENTS_MAX) {
        break;
      }
      count++;
    }
    return List.copyOf(events.subList(0, count));
  }

  private <T> T withConnection(Supplier<T> work) {
    connections.acquireUninterruptibly();
    try {
      return work.get();
    } finally {
      connections.release();
    }
  }
}
