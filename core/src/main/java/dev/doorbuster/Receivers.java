package dev.doorbuster;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What a server needs to pass events on to other programs. The ledger keeps one receiver for each
 * subscription's name, so that its events are never split between two.
 */
public interface Receivers {
  /** The receiver of a subscription that is pulled. */
  String PULL = "pull";

  /** The receiver of a subscription that {@link Doorbuster#subscribe} made. */
  String HANDLER = "handler";

  /** Events of one campaign and the receipt for them, or no events and no receipt. */
  record Batch(List<Event> events, @Nullable String receipt) {}

  /**
   * Like {@link Doorbuster#subscribe}, for a handler that sends to a receiver. While the ledger has
   * another receiver for the name, this node delivers nothing. Viewers can read the receiver.
   */
  Subscription push(String name, EventFilter filter, String receiver, EventHandler handler);

  /** Gives a subscription another receiver, and keeps its place. Tells whether that is a change. */
  boolean move(String name, String receiver);

  /** Makes a subscription to be pulled, or sets its filter. Returns the earlier filter, if any. */
  @Nullable EventFilter put(String name, EventFilter filter);

  /**
   * Takes the next batch of any campaign, waiting up to 30 seconds for one. Until it is
   * acknowledged the campaign's later events wait, and it comes again after 30 seconds. Completing
   * the future ends the wait. Its callbacks must not block.
   */
  CompletableFuture<Batch> pull(String name, Duration wait);

  /** Acknowledges a batch, on any node. A repeat changes nothing. */
  void acknowledge(String name, String receipt);
}
