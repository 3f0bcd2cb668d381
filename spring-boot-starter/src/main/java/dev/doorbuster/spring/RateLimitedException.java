package dev.doorbuster.spring;

import dev.doorbuster.limit.Decision;

/** A policy refused a call to a {@link RateLimited} method, which did not run. */
public final class RateLimitedException extends RuntimeException {
  private final String policy;
  private final transient Decision decision;

  RateLimitedException(String policy, Decision decision) {
    // A flood makes these by the thousand, so they carry no trace.
    super(
        "too many calls under the policy \"%s\": try again in %d ms"
            .formatted(policy, decision.retryAfter().toMillis()),
        null,
        false,
        false);
    this.policy = policy;
    this.decision = decision;
  }

  /** Returns the policy's id. */
  public String policy() {
    return policy;
  }

  /** Returns the refusal, with its rule and the time to wait. */
  public Decision decision() {
    return decision;
  }
}
