package dev.doorbuster;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How far a subscription is behind, over all campaigns. */
public interface Backlog {
  /** Returns the subscription's name. */
  String subscription();

  /** Tells whether some node is delivering it, or trying to. */
  boolean attended();

  /** Returns how many events have not been acknowledged. */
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
