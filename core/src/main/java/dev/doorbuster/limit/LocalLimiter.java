package dev.doorbuster.limit;

/** A limiter on this node. */
public interface LocalLimiter extends Limiter {
  /** Returns what this node has answered under the policy. */
  Counts counts();

  /** Calls answered since this node learned of the policy. */
  interface Counts {
    /** Returns the calls that passed every rule. */
    long allowed();

    /** Returns the calls that were refused. */
    long refused();

    /** Returns the calls that only shadow mode let through. */
    long shadowRefused();

    /** Returns the calls that Redis could not decide, whatever their answer. */
    long degraded();

    /** Returns the calls that failed: under overload, or under {@link WhenRedisDown#DENY}. */
    long unavailable();
  }
}
