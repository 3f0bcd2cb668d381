package dev.doorbuster;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The call took nothing. A refusal is not remembered: the same key can be tried again. */
public non-sealed interface Refused extends ClaimResult, CancelResult, DrawResult {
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
}
