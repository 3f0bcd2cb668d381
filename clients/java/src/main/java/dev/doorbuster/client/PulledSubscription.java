package dev.doorbuster.client;

import static java.util.Objects.requireNonNull;

import dev.doorbuster.Event;
import dev.doorbuster.EventFilter;
import dev.doorbuster.EventHandler;
import dev.doorbuster.Inputs;
import dev.doorbuster.Subscription;
import dev.doorbuster.client.Call.Kind;
import dev.doorbuster.internal.json.JsonInput;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pulls a subscription's batches, one at a time, and acknowledges each that the handler has taken.
 */
final class PulledSubscription implements Subscription {
  private static final Logger LOG = LoggerFactory.getLogger(PulledSubscription.class);

  /** Short, since a batch that is pulled as the client closes waits 30 s to come again. */
  private static final long WAIT_MILLIS_MAX = 2_000;

  private static final long PAUSE_MILLIS = 1_000;
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(10);

  private final Transport transport;
  private final String name;
  private final String path;
  private final EventHandler handler;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread thread;
  private volatile boolean delivering;

  PulledSubscription(Transport transport, String name, EventFilter filter, EventHandler handler) {
    this.transport = transport;
    this.name = Inputs.id("subscription", name);
    this.path = "/v1/subscriptions/" + name;
    this.handler = requireNonNull(handler);
    transport.read(
        new Call("PUT", Kind.REPEATABLE, path)
            .with("types", filter.types())
            .with("campaigns", filter.campaigns()));
    thread = new Thread(this::run, "doorbuster-events-" + name);
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    try {
      long pauseMillis = 0;
      while (!closed.await(pauseMillis, TimeUnit.MILLISECONDS)) {
        pauseMillis = deliverOne() ? 0 : PAUSE_MILLIS;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      delivering = false;
    }
  }

  private boolean deliverOne() {
    try {
      long waitMillis = Math.min(WAIT_MILLIS_MAX, transport.tryMillis() / 3);
      JsonInput batch =
          transport.read(new Call("POST", Kind.READ, path + "/pull").with("waitMs", waitMillis));
      delivering = true;
      List<Event> events = Records.events(batch);
      if (!events.isEmpty() && handled(events)) {
        transport.read(
            new Call("POST", Kind.READ, path + "/ack").with("receipt", batch.text("receipt")));
      }
      return true;
    } catch (RuntimeException e) {
      delivering = false;
      LOG.warn("The subscription {} cannot be followed now: {}", name, e.getMessage());
      return false;
    }
  }

  private boolean handled(List<Event> events) {
    try {
      handler.handle(events);
      return true;
    } catch (Exception | Error e) {
      LOG.warn("The handler of the subscription {} failed; its batch will come again", name, e);
      return false;
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean delivering() {
    return delivering;
  }

  boolean isOpen() {
    return closed.getCount() > 0;
  }

  /** Gives the batch in hand some time to be finished and acknowledged. */
  @Override
  public void close() {
    closed.countDown();
    try {
      if (!thread.equals(Thread.currentThread())) {
        thread.join(CLOSE_WAIT.toMillis());
        thread.interrupt();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
