package dev.doorbuster.spring;

/**
 * A call to a {@link RateLimited} method could not be decided, so the method did not run: the node
 * is overloaded, or Redis is down and the policy says to deny. A web application answers 503.
 */
public final class RateLimitUnavailableException extends RuntimeException {
  RateLimitUnavailableException(String policy, Throwable cause) {
    super("the rate limit \"" + policy + "\" cannot be checked now", cause, false, false);
  }
}
