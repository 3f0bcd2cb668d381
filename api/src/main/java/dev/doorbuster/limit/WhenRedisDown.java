package dev.doorbuster.limit;

/** What a {@link Policy} does with a call that Redis cannot decide. */
public enum WhenRedisDown {
  /** Each node counts alone, so the limit multiplies by the number of nodes. */
  LOCAL,
  /** Every call is allowed. */
  ALLOW,
  /** Every call fails with {@link dev.doorbuster.Code#UNAVAILABLE}. */
  DENY
}
