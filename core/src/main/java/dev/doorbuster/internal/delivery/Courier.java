package dev.doorbuster.internal.delivery;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.EventHandler;
import dev.doorbuster.internal.delivery.Cursors.Behind;
import dev.doorbuster.internal.model.Recipient;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one batch from the ledger to the handler, and records that it arrived. */
final class Courier {
  private final Recipient recipient;
  private final EventHandler handler;
  private final Services services;
  private final Lease lease;

  /** However many campaigns are behind, the application's pool is left to its sales. */
  private final Semaphore connections = new Semaphore(2, true);

  private final AtomicLong reportedSecond = new AtomicLong();

  /** What became of a batch. */
  enum Result {
    DELIVERED,
    /** It had no event that is wanted. */
    PASSED_OVER,
    /** There was nothing to deliver, or the delivery's place is no longer the ledger's. */
    DONE
  }

  Courier(Recipient recipient, EventHandler handler, Services services, Lease lease) {
    this.recipient = recipient;
    this.handler = handler;
    this.services = services;
    this.lease = lease;
  }

  /** Throws what the handler or the ledger throws, and then the delivery keeps its place. */
  Result deliver(CampaignDelivery delivery) throws Exception {
    Behind from = delivery.place;
    NextEvents batch =
        withConnection(
            () -> NextEvents.read(services.feed(), recipient.filter(), from, delivery.repeatUpTo));
    if (batch == null || !lease.isFresh()) {
      return Result.DONE;
    }
    delivery.repeatUpTo = batch.upTo();
    if (!batch.events().isEmpty()) {
      delivery.enterHandler();
      try {
        handler.handle(batch.events());
      } finally {
        delivery.leaveHandler();
      }
    }
    if (!withConnection(
        () -> services.cursors().advance(recipient.name(), lease::isOn, from, batch.upTo()))) {
      return Result.DONE;
    }
    delivery.place = from.at(batch.upTo());
    delivery.repeatUpTo = 0;
    return batch.events().isEmpty() ? Result.PASSED_OVER : Result.DELIVERED;
  }

  /** Puts a failure into the ledger, but at most one a second: thousands can fail together. */
  void report(CampaignDelivery delivery, Throwable failure) {
    long second = System.currentTimeMillis() / 1000;
    if (reportedSecond.getAndSet(second) != second) {
      String message = requireNonNullElse(failure.getMessage(), failure.toString());
      services.table().failed(recipient.name(), lease::isOn, delivery.place.campaignNo(), message);
    }
  }

  private <T extends @Nullable Object> T withConnection(Supplier<T> work) {
    connections.acquireUninterruptibly();
    try {
      return work.get();
    } finally {
      connections.release();
    }
  }
}
