package dev.doorbuster;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far a subscription is behind, over all campaigns. */
public interface Backlog {
  /** Returns the subscription's name. */
  String subscription();

  /**
   * Returns where the events go: {@code handler}, {@code pull}, or a webhook's host with a digest
   * of its URL. Null if no node has delivered it since an earlier release did.
   */
  @Nullable String receiver();

  /** Returns another receiver that a node has under this name, and does not deliver to. */
  @Nullable String otherReceiver();

  /** Returns its {@link EventFilter#types()}. */
  @Nullable List<String> types();

  /** Returns its {@link EventFilter#campaigns()}. */
  @Nullable List<String> campaigns();

  /** Tells whether some node is delivering it or trying to, or it was lately pulled. */
  boolean attended();

  /** Returns how many of the events that it wants have not been acknowledged. */
  long events();

  /** Returns the age of the oldest of them, or zero. */
  Duration age();

  /** Returns the id of the campaign that has the oldest of them, or null. */
  @Nullable String campaign();

  /** Returns why a batch last failed, on any node. It is null again once that batch is through. */
  @Nullable String lastError();

  /** Returns when {@link #lastError()} happened. */
  @Nullable Instant lastErrorAt();
}
