package dev.doorbuster.internal.delivery;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.doorbuster.EventHandler;
import dev.doorbuster.Subscription;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.delivery.Cursors.Behind;
import dev.doorbuster.internal.model.Recipient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Delivers one subscription while this node has its lease, and otherwise waits to take it.
 *
 * <p>Timers renew the lease and look for campaigns that are behind; each gets a {@link
 * CampaignDelivery}. Deliveries take turns at the workers, a batch at a time. Those that have
 * failed share half of the workers, so they cannot keep the others waiting. This object's lock
 * guards the deliveries, and is never held over a call to the ledger or the handler.
 */
final class Subscriber implements Subscription {
  private static final Logger LOG = LoggerFactory.getLogger(Subscriber.class);
  private static final int WORKERS = 8;
  private static final int DELIVERIES_MAX = 50_000;
  private static final int SCAN_ROWS = 1_000;
  private static final long WARNING_GAP_NANOS = SECONDS.toNanos(30);
  private static final long CLOSE_WAIT_NANOS = SECONDS.toNanos(2);

  private final String name;
  private final Recipient recipient;
  private final String receiver;
  private final Services services;
  private final Pace pace;
  private final Lease lease;
  private final Courier courier;
  private final Runnable onClose;
  private final ScheduledExecutorService timers;
  private final ExecutorService workers;

  private final Map<Long, CampaignDelivery> waiting = new LinkedHashMap<>();
  private final Map<Long, CampaignDelivery> running = new HashMap<>();

  /**
   * Deliveries that ended since the last scan began, which may have seen them where they once were.
   */
  private final List<Long> justEnded = new ArrayList<>();

  private long scannedUpTo;
  private long nextWarningNanos;
  private volatile boolean closed;

  Subscriber(
      Recipient recipient,
      String receiver,
      EventHandler handler,
      Services services,
      Runnable onClose) {
    this.name = recipient.name();
    this.recipient = recipient;
    this.receiver = receiver;
    this.services = services;
    this.pace = services.pace();
    this.onClose = onClose;
    this.nextWarningNanos = services.nanos();
    this.lease = new Lease(services, recipient, receiver);
    // Before anything is started, since it throws if the ledger cannot record the subscription.
    renew();
    this.courier = new Courier(recipient, handler, services, lease);
    this.timers = Executors.newScheduledThreadPool(3, Threads.named("events-" + name + "-timer"));
    this.workers = Executors.newCachedThreadPool(Threads.named("events-" + name));
  }

  void start() {
    every(pace.beatNanos(), pace.beatNanos(), this::renew);
    every(0, pace.poll().toNanos(), this::scan);
    every(0, pace.poll().toNanos(), this::supervise);
  }

  private void renew() {
    if (lease.renew() == SubscriptionTable.Turn.ANOTHER_RECEIVER) {
      warn(
          ("is not delivered to " + receiver + ", since the ledger has another receiver for it.")
              + " If it has moved, say so on the console's System page, or with"
              + (" POST /v1/subscriptions/" + name + "/move"),
          null);
    }
  }

  private void every(long firstNanos, long gapNanos, Runnable job) {
    Runnable guarded =
        () -> {
          try {
            job.run();
          } catch (RuntimeException e) {
            warn("cannot reach the ledger", e);
          }
        };
    Future<?> unused = timers.scheduleWithFixedDelay(guarded, firstNanos, gapNanos, NANOSECONDS);
  }

  private void scan() {
    if (!lease.isFresh()) {
      return;
    }
    synchronized (this) {
      justEnded.clear();
    }
    List<Behind> found = services.cursors().behind(recipient, scannedUpTo, SCAN_ROWS);
    scannedUpTo = found.size() < SCAN_ROWS ? 0 : found.get(found.size() - 1).campaignNo();
    synchronized (this) {
      for (Behind behind : found) {
        long no = behind.campaignNo();
        if (waiting.size() < DELIVERIES_MAX
            && !running.containsKey(no)
            && !justEnded.contains(no)) {
          CampaignDelivery known = waiting.get(no);
          // After a commit whose reply was lost, the ledger is ahead of the delivery.
          if (known == null || known.place.seq() < behind.seq()) {
            waiting.put(no, new CampaignDelivery(behind));
          }
        }
      }
      dispatch();
    }
  }

  /** Has a timer to itself, since it matters most while the others wait for the ledger. */
  private synchronized void supervise() {
    boolean held = lease.isHeld();
    for (CampaignDelivery delivery : running.values()) {
      if (!held || services.nanos() - delivery.startedNanos > pace.handlerMax().toNanos()) {
        delivery.interruptHandler();
      }
    }
    if (!held) {
      // Another node may move the cursors now.
      waiting.clear();
    }
    dispatch();
  }

  private synchronized void dispatch() {
    long now = services.nanos();
    long retrying = running.values().stream().filter(delivery -> delivery.failures > 0).count();
    Iterator<CampaignDelivery> deliveries = waiting.values().iterator();
    while (!closed && running.size() < WORKERS && deliveries.hasNext() && lease.isFresh()) {
      CampaignDelivery delivery = deliveries.next();
      if (delivery.failures == 0 || (retrying < WORKERS / 2 && now - delivery.dueNanos >= 0)) {
        deliveries.remove();
        retrying += delivery.failures == 0 ? 0 : 1;
        delivery.startedNanos = now;
        running.put(delivery.place.campaignNo(), delivery);
        workers.execute(() -> run(delivery));
      }
    }
  }

  private void run(CampaignDelivery delivery) {
    Courier.Result result = null;
    try {
      result = courier.deliver(delivery);
    } catch (Throwable e) {
      // An Error too: a handler's failed assertion or missing class must not end delivery.
      warn(
          "will retry campaign "
              + delivery.place.campaign()
              + " after event "
              + delivery.place.seq(),
          e);
      courier.report(delivery, e);
    } finally {
      finish(delivery, result);
    }
  }

  private synchronized void finish(CampaignDelivery delivery, Courier.@Nullable Result result) {
    long no = delivery.place.campaignNo();
    running.remove(no);
    if (result == Courier.Result.DONE) {
      justEnded.add(no);
    } else {
      if (result != Courier.Result.PASSED_OVER) {
        services.meters().count(name, result != null);
      }
      delivery.failures = result == null ? delivery.failures + 1 : 0;
      delivery.dueNanos = services.nanos() + pace.backOffNanos(delivery.failures);
      waiting.put(no, delivery);
    }
    dispatch();
    notifyAll();
  }

  private synchronized void warn(String what, @Nullable Throwable cause) {
    if (!closed && services.nanos() - nextWarningNanos >= 0) {
      nextWarningNanos = services.nanos() + WARNING_GAP_NANOS;
      LOG.warn("Subscription {} {}", name, what, cause);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean delivering() {
    return !closed && lease.isHeld();
  }

  @Override
  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
    }
    timers.shutdown();
    workers.shutdown();
    boolean interrupted = false;
    try {
      // If a handler is still running, the lease is left to run out, so that none runs beside it.
      // A renewal under way would take the lease back.
      if (awaitHandlers() && timers.awaitTermination(CLOSE_WAIT_NANOS, NANOSECONDS)) {
        lease.release();
      }
    } catch (InterruptedException e) {
      interrupted = true;
    } catch (RuntimeException e) {
      LOG.debug("Subscription {} leaves its lease to run out", name, e);
    }
    onClose.run();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Lets batches under way finish, then interrupts them, and tells whether all have ended. */
  private synchronized boolean awaitHandlers() throws InterruptedException {
    try {
      awaitIdle();
    } finally {
      running.values().forEach(CampaignDelivery::interruptHandler);
    }
    awaitIdle();
    return running.isEmpty();
  }

  private synchronized void awaitIdle() throws InterruptedException {
    long deadlineNanos = services.nanos() + CLOSE_WAIT_NANOS;
    while (!running.isEmpty() && deadlineNanos - services.nanos() > 0) {
      NANOSECONDS.timedWait(this, deadlineNanos - services.nanos());
    }
  }
}
