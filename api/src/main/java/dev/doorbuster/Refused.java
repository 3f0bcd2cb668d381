package dev.doorbuster;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The call took nothing. A refusal is not remembered: the same key can be tried again. */
public non-sealed interface Refused
    extends ClaimResult,
        CancelResult,
        DrawResult,
        BasketResult,
        RefundResult,
        EntryResult,
        DrawBatchResult {
  /** Returns why. */
  Code code();

  /** Returns why, for people. */
  String detail();

  /**
   * Returns the claim whose state is the reason: the repeat of a claim that has since expired or
   * been cancelled, or a confirmation or cancellation that its state rules out.
   */
  @Nullable Claim claim();

  /** Returns, with {@link Code#SOLD_OUT}, the units still available; else 0. */
  long available();

  /** Returns, with {@link Code#SOLD_OUT}, the units held, which may yet come back; else 0. */
  long held();

  /** Returns, with {@link Code#RATE_LIMITED}, how long to wait; else zero. */
  Duration retryAfter();

  /** Returns the item whose times, stock or limits are the reason, if any. */
  @Nullable String item();

  /** Returns, with {@link Code#USER_LIMIT}, the id of the {@link Limit}; null for a userLimit. */
  @Nullable String limit();

  /** Returns, with {@link Code#SOLD_OUT}, when more units go on sale, if any will. */
  @Nullable Instant nextReleaseAt();

  /** Returns, for a basket, the refusal of each line that is at fault. */
  List<Refused> lines();
}
